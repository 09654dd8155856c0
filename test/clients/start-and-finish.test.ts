import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { SUPPORTED, setStage } from './stage.ts';
import { FILES, FOLLOW_UP, WORK } from './story.ts';

/** These fire no hook when the model's error ends a turn. */
const SILENT_ON_ERROR = ['codex', 'gemini'];

async function configuredStage(driver) {
  const stage = await setStage(FILES);
  stage.write(join(stage.home, '.config/dogear/config.json'), {
    start: [{ command: 'echo started >> ../starts; echo Index of $((6 * 7)) files' }, { command: 'exit 3' }],
    finish: [{ command: 'cat >> ../finishes' }],
  });
  stage.prepare(driver);
  /** Some clients do not wait for the hook. */
  const finishes = (length) =>
    vi.waitFor(() => {
      const lines = stage.read('../finishes').trim().split('\n');
      expect(lines).toHaveLength(length);
      return lines.map((line) => JSON.parse(line));
    }, 10_000);
  return { ...stage, finishes };
}

describe.each(SUPPORTED)('$name', (driver) => {
  test('start commands reach the model once, and each turn ends with a report', async () => {
    const stage = await configuredStage(driver);
    const session = await stage.open(driver);
    await session.play(WORK);
    const [{ ending, lastMessage, markdown, reportPath }] = await stage.finishes(1);
    expect(stage.read(reportPath)).toBe(`${markdown}\n`);
    await session.play(FOLLOW_UP);
    await stage.finishes(2);
    await session.close();

    const requests = stage.model.agentRequests();
    expect(requests[0].split('  | Index of 42 files')).toHaveLength(2);
    expect(requests[0]).toContain('`exit 3` failed with exit status 3');
    expect(stage.read('../starts')).toBe('started\n');
    expect(requests, 'the agent was not sent on').toHaveLength(WORK.steps.length + FOLLOW_UP.steps.length);
    expect([ending, lastMessage]).toEqual(['finished', 'That is committed.']);
    expect(markdown).toContain(stage.git('rev-parse', '--short', 'HEAD'));
    expect(markdown).toContain('**Passed:** `node --test`');
    expect(stage.git('status', '--short')).toBe('');
  });

  test.runIf(!SILENT_ON_ERROR.includes(driver.host))(
    'a turn that the model refuses to serve is reported as failed',
    async () => {
      const stage = await configuredStage(driver);
      const session = await stage.open(driver);
      // The client tries again with fewer features before it gives up.
      stage.model.script.push(...Array(50).fill({ error: 'Scripted outage' }));
      // A client that runs once per prompt exits with a failure.
      await Promise.allSettled([session.prompt(WORK.prompt)]);
      const [{ ending, markdown }] = await stage.finishes(1);
      expect(ending).toBe('failed');
      expect(markdown).toMatch(/^\*\*Ended with an error[\s\S]+Make shipping free/);
    },
  );
});

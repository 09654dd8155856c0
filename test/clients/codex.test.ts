import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOGEAR } from '../support/sandbox.ts';
import { claude } from './drivers/claude.ts';
import { codex } from './drivers/codex.ts';
import { CHOSEN, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

const turn = (...lines) => ({ prompt: 'Take notes.', steps: [...lines.map((run) => ({ run })), { say: 'Noted.' }] });

async function inSandbox() {
  const stage = await setStage(FILES);
  stage.prepare(codex);
  // The stage lies in /tmp, which the sandbox would otherwise leave writable.
  const config = join(stage.home, '.codex/config.toml');
  const mode = '"workspace-write"\nsandbox_workspace_write.exclude_slash_tmp = true';
  stage.write(config, stage.read(config).replace('"danger-full-access"', mode));
  const script = `#!/bin/sh\nexec "${process.execPath}" "${DOGEAR}" "$@"\n`;
  chmodSync(stage.write(join(stage.folder, 'bin/dogear'), script), 0o755);
  stage.env.PATH = `${join(stage.folder, 'bin')}:${stage.env.PATH}`;
  return { stage, session: await stage.open(codex), lastRequest: () => stage.model.agentRequests().at(-1) };
}

describe.runIf(CHOSEN.includes(codex))("in Codex's sandbox", () => {
  test('queries answer without a complaint', async () => {
    const { session, lastRequest } = await inSandbox();
    const queries = ['status', 'brief', 'log', 'log notes', 'sessions', 'plan', 'diff', 'pin', 'task', 'report'];
    const lines = queries.map(
      (query) => `dogear ${query} 2>&1 >/dev/null | sed 's/^/stderr: /'; echo "exit \${PIPESTATUS[0]}."`,
    );
    await session.play(turn(...lines, 'dogear brief', 'dogear status'));
    expect(lastRequest().match(/exit \d\.|stderr: [^/].*/g)).toEqual(queries.map(() => 'exit 0.'));
    expect(lastRequest()).toMatch(/On main at \w+, nothing uncommitted/);
    expect(lastRequest()).not.toMatch(/cannot (be )?writ.*store|store.*cannot be written/i);
  });

  test("pins and tasks reach the brief, and the store by the session's end", async () => {
    const { stage, session, lastRequest } = await inSandbox();
    await session.play(
      turn(
        'dogear pin "Prices include tax"',
        'dogear task add "Write the guide" && dogear task start guide',
        'dogear task add "Check the rounding"',
        'dogear task done rounding',
      ),
    );
    expect(lastRequest().match(/dogear-receipt /g)).toHaveLength(5);
    await session.play(COMPACTING, turn('dogear unpin tax', 'dogear pin --project docs/shipping.md'));
    await session.close();

    expect(briefsIn(stage.requests().after[0])[0]).toMatch(
      /Prices include tax.*Check the rounding.*Write the guide \(active/s,
    );
    const stored = stage.storedFiles().filter((path) => path.includes('/notes/'));
    const notes = stored.map((path) => JSON.parse(stage.read(path))).sort((a, b) => a.at - b.at);
    expect(notes).toMatchObject([{ status: 'active' }, { status: 'done' }, { text: 'docs/shipping.md', by: 'agent' }]);
  });

  test('a handoff opens the next session while this one is still open', async () => {
    const { stage, session, lastRequest } = await inSandbox();
    await session.play(turn('dogear handoff'));
    await (await stage.open(codex)).play(FOLLOW_UP);
    expect(briefsIn(lastRequest())).toEqual([expect.stringContaining('Take notes.')]);
  });
});

test.runIf(CHOSEN.includes(codex) && CHOSEN.includes(claude))(
  'a handoff from Claude Code opens a Codex session',
  async () => {
    const stage = await setStage(FILES);
    stage.prepare(claude);
    stage.prepare(codex);
    const first = await stage.open(claude);
    await first.play(WORK, { prompt: 'Next, write the guide.', steps: [{ say: 'Tomorrow.' }] });
    await first.close();
    expect(stage.run(['handoff']).status).toBe(0);
    await (await stage.open(codex)).play(FOLLOW_UP);

    const briefs = briefsIn(stage.model.agentRequests().at(-1));
    expect(briefs).toHaveLength(1);
    for (const fact of [WORK.prompt, 'Next, write the guide.', stage.git('rev-parse', '--short', 'HEAD')])
      expect(briefs[0]).toContain(fact);
  },
);

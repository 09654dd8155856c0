// One piece of work over several sessions, and two pieces in two work trees.
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOGEAR } from '../support/sandbox.ts';
import { SUPPORTED, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

const agentRuns = (prompt, run) => ({ prompt, steps: [{ run }, { say: 'Noted.' }] });

/** A stage on which the agent can run `dogear`. */
async function stageFor(driver) {
  const stage = await setStage(FILES);
  const bin = join(stage.folder, 'bin');
  chmodSync(stage.write(join(bin, 'dogear'), `#!/bin/sh\nexec "${process.execPath}" "${DOGEAR}" "$@"\n`), 0o755);
  stage.env.PATH = bin + delimiter + stage.env.PATH;
  stage.prepare(driver);
  return { ...stage, lastRequest: () => stage.model.agentRequests().at(-1) };
}

describe.each(SUPPORTED.filter(({ clears }) => clears))('$name', (driver) => {
  test('work that is taken over after /clear is in the brief of two more compactions', async () => {
    const stage = await stageFor(driver);
    const session = await stage.open(driver);
    await session.play(WORK, agentRuns('Note what is left.', 'dogear task add "Announce free shipping"'));
    const commit = stage.git('rev-parse', '--short', 'HEAD');

    await session.clear();
    await session.play({ prompt: 'Good morning.', steps: [{ say: 'Good morning.' }] });
    expect(briefsIn(stage.lastRequest())).toEqual([]);
    const [takeOver] = /dogear handoff --from [\w-]+/.exec(stage.lastRequest()) ?? [];
    expect(takeOver, 'a pointer to the cleared session').toBeDefined();

    await session.play(agentRuns('Take that work over.', takeOver));
    expect(briefsIn(stage.lastRequest())).toEqual([expect.stringContaining(commit)]);

    const expectWholeBrief = () => {
      const briefs = briefsIn(stage.lastRequest());
      expect(briefs).toHaveLength(1);
      for (const fact of [commit, 'Leave the flat fee alone', 'Announce free shipping'])
        expect(briefs[0]).toContain(fact);
    };
    await session.play(COMPACTING);
    expectWholeBrief();
    await session.compact();
    await session.play(FOLLOW_UP);
    expectWholeBrief();
    await session.close();
    expect(stage.run(['task']).stdout.match(/Announce free shipping/g)).toHaveLength(1);
  });

  test('two work trees at once keep their own briefs, commands and handoffs', async () => {
    const stage = await stageFor(driver);
    const tree = join(stage.home, 'shop-returns');
    stage.git('worktree', 'add', '-b', 'returns', tree);
    stage.write('.dogear.json', {
      guards: { rules: [{ name: 'tags', reason: 'Only CI tags.', commands: ['git tag'] }] },
    });
    stage.run(['guard', 'on']);
    stage.run(['pin', 'Amounts are in euros']);

    const shipping = await stage.open(driver);
    const returns = await stage.open(driver, { project: tree });
    await shipping.play(WORK);
    await returns.play(agentRuns('Draft the returns policy. Never mention vouchers.', 'git tag draft'));
    expect(stage.lastRequest()).toContain('Only CI tags');
    expect(stage.git('tag')).toBe('');
    const commit = stage.git('rev-parse', '--short', 'HEAD');

    await shipping.play(COMPACTING);
    const [ofShipping] = briefsIn(stage.lastRequest());
    await returns.play(COMPACTING);
    const [ofReturns] = briefsIn(stage.lastRequest());
    for (const brief of [ofShipping, ofReturns]) expect(brief).toContain('Amounts are in euros');
    expect([ofShipping, ofReturns].map((brief) => brief.includes(commit))).toEqual([true, false]);
    expect(ofShipping).not.toContain('vouchers');

    // Both are live, and the other one is the newer.
    expect(stage.run(['status'])).toMatchObject({ stdout: expect.stringContaining(commit), stderr: '' });
    expect(stage.run(['handoff']).status).toBe(0);
    await returns.clear();
    await returns.play(FOLLOW_UP);
    expect(briefsIn(stage.lastRequest())).toEqual([]);
    await shipping.clear();
    await shipping.play(FOLLOW_UP);
    expect(briefsIn(stage.lastRequest())).toEqual([expect.stringContaining(commit)]);
    await Promise.all([shipping.close(), returns.close()]);
  });
});

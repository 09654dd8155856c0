import { describe, expect, test } from 'vitest';
import { CHOSEN, SUPPORTED, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

async function compactMidTurn(stage, driver) {
  const session = await stage.open(driver);
  await session.play(WORK, COMPACTING);
  await session.close();
}

async function compactThenResume(stage, driver) {
  const first = await stage.open(driver);
  await first.play(WORK);
  await first.compact();
  await first.close();
  const second = await stage.open(driver, { resume: first.id });
  await second.play(FOLLOW_UP);
  await second.close();
}

const ROUTES = [
  { route: 'a compaction in the middle of a turn', take: compactMidTurn, suits: () => true },
  { route: 'a manual compaction and a resume', take: compactThenResume, suits: (driver) => driver.resumes },
];

describe.each(CHOSEN)('$name', (driver) => {
  describe.each(ROUTES.filter(({ suits }) => suits(driver)))('after $route', ({ take }) => {
    // The control, which tells a broken driver from a broken dogear.
    test('the client alone has no brief', async () => {
      const stage = await setStage(FILES);
      stage.prepare(driver, { attach: false });
      await take(stage, driver);

      const { before, after } = stage.requests();
      expect(before.at(-1)).toMatch(/fail 1[\s\S]+pass 1/);
      expect(stage.git('log', '-1', '--format=%s')).toBe('Ship large orders free');
      expect(briefsIn(after[0])).toEqual([]);
    });

    test.runIf(SUPPORTED.includes(driver))('the first request that a hook can reach holds one true brief', async () => {
      const stage = await setStage(FILES);
      stage.prepare(driver);
      await take(stage, driver);

      const briefs = briefsIn(stage.requests().briefed);
      expect(briefs).toHaveLength(1);
      expect(briefs[0]).toContain(stage.git('rev-parse', '--short', 'HEAD'));
      // pi's summary lists the edited files itself.
      expect(briefs[0]).toMatch(driver.host === 'pi' ? /Edited 1 file/ : /Edited.*shipping\.js/);
      expect(briefs[0]).toMatch(/`node --test` passed/);
      expect(stage.git('status', '--short')).toBe('');
    });
  });
});

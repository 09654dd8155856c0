import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIRST_HOSTS, installFirstRelease, STORED_NOTES } from '../support/first-release.ts';
import { SUPPORTED, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, WORK } from './story.ts';

const CLIENTS = SUPPORTED.filter(({ host }) => FIRST_HOSTS.includes(host));

test.for(CLIENTS)('$name: the hooks of release 0.1.0 deliver a brief with the stored pin and task', async (driver) => {
  const stage = await setStage(FILES);
  const geminiSettings = join(stage.home, '.gemini/settings.json');
  installFirstRelease(stage);
  // Gemini CLI's driver writes its own settings to the file that holds the hooks.
  const hooks = JSON.parse(stage.read(geminiSettings));
  stage.prepare(driver, { attach: false });
  stage.write(geminiSettings, { ...JSON.parse(stage.read(geminiSettings)), ...hooks });
  const session = await stage.open(driver);
  await session.play(WORK, COMPACTING);
  await session.close();

  const briefs = briefsIn(stage.requests().after[0]);
  expect(briefs).toHaveLength(1);
  for (const fact of [stage.git('rev-parse', '--short', 'HEAD'), ...STORED_NOTES]) expect(briefs[0]).toContain(fact);
});

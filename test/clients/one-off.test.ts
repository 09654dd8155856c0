import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';
import { SUPPORTED, setStage } from './stage.ts';
import { briefsIn, FILES } from './story.ts';

const ONE_OFF = {
  claude: ['-p'],
  codex: ['exec', '--dangerously-bypass-hook-trust'],
  copilot: ['--trust-folder', '--disable-client-telemetry', '-p'],
  gemini: ['--model', 'gemini-2.5-pro', '-p'],
  kilo: ['run'],
  opencode: ['run'],
  opencode2: ['run', '--standalone'],
  pi: ['-p'],
  qwen: ['-p'],
};

test.for(SUPPORTED)('a one-off run of $name gets the pins, and leaves a handoff waiting', async (driver) => {
  const stage = await setStage(FILES);
  stage.prepare(driver);
  const giver = scene({ box: stage });
  giver.session.prompt('Add refunds to the till.');
  giver.save();
  stage.run(['pin', 'Use cents.']);
  stage.run(['handoff']);
  stage.model.script.push({ text: 'Hello.' });
  await stage.runClient(driver, [...ONE_OFF[driver.name], 'Say hello.']);
  const request = stage.model.agentRequests().at(-1);
  expect(request).toContain('Use cents.');
  expect(briefsIn(request)).toEqual([]);
  expect(stage.json(['status']).handoff).toMatchObject({ from: giver.session.sessionId });
});

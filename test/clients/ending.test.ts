import { expect, test } from 'vitest';
import { isRunning } from '../../src/runtime/client-process.ts';
import { scene } from '../support/scene.ts';
import { SUPPORTED, setStage } from './stage.ts';

const FILES = { 'PLAN.md': '# Refunds\n\n- [ ] Write the form\n- [ ] Test it\n- [ ] Ship it\n' };
const HALF_DONE = {
  prompt: 'Add refunds to the basket.',
  steps: [
    { read: 'PLAN.md' },
    { edit: 'PLAN.md', from: '- [ ] Write the form', to: '- [x] Write the form' },
    { say: 'The form is in.' },
  ],
};

test.each(SUPPORTED)('$name: a session that was left is not live, and the next one hears of it', async (driver) => {
  const stage = await setStage(FILES);
  stage.prepare(driver);
  const first = await stage.open(driver);
  await first.play(HALF_DONE);
  // OpenCode's server is killed, which must not come before its plugin has passed the turn on.
  await expect.poll(() => stage.run(['status']).stdout, { timeout: 10_000 }).toContain('answered');
  await first.close();
  await expect
    .poll(() => stage.json(['sessions']), { timeout: 10_000 })
    .toMatchObject([{ live: false, firstRequest: HALF_DONE.prompt }]);

  // These two are driven by one-off runs, which get no pointer.
  if (['copilot', 'gemini'].includes(driver.name)) {
    expect(scene({ box: stage }).start().context).toContain('ended with work unfinished. Plan: PLAN.md.');
    return;
  }
  const next = await stage.open(driver);
  await next.play({ prompt: 'What is the time?', steps: [{ say: 'Noon.' }] });
  await next.close();
  expect(stage.model.agentRequests().at(-1)).toContain('ended with work unfinished. Plan: PLAN.md.');
});

test.each(SUPPORTED)('$name: the process that is noted for a session runs as long as it does', async (driver) => {
  const stage = await setStage(FILES);
  stage.prepare(driver);
  const clientRuns = () => {
    const presence = stage.storedFiles().find((path) => path.endsWith('presence.json'));
    return isRunning(JSON.parse(stage.read(presence)).client);
  };
  const session = await stage.open(driver);
  // The second turn is a resume on the clients that run once per prompt.
  for (const prompt of ['Wait.', 'Wait again.']) {
    const turn = session.play({ prompt, steps: [{ run: 'sleep 2' }, { say: 'Done.' }] });
    await expect.poll(() => stage.model.script, { timeout: 60_000 }).toHaveLength(1);
    expect(clientRuns()).toBe(true);
    await turn;
  }
  await session.close();
  await expect.poll(clientRuns, { timeout: 10_000 }).toBe(false);
});

import { expect, test } from 'vitest';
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

  const next = await stage.open(driver);
  await next.play({ prompt: 'What is the time?', steps: [{ say: 'Noon.' }] });
  await next.close();
  expect(stage.model.agentRequests().at(-1)).toContain('ended with work unfinished. Plan: PLAN.md.');
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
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
  const presence = join(stage.store, 'sessions/*/presence.json');
  const probe = stage.write(
    '../probe.sh',
    `kill -0 $(grep -oE '"pid": ?[0-9]+' ${presence} | tr -dc 0-9) && echo runs-$1`,
  );
  const session = await stage.open(driver);
  for (const turn of ['first', 'second']) {
    await session.play({ prompt: 'Probe.', steps: [{ run: `sh ${probe} ${turn}` }, { say: 'Done.' }] });
    expect(stage.model.agentRequests().at(-1)).toContain(`runs-${turn}`);
  }
  await session.close();
});

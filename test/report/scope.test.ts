import { expect, test } from 'vitest';
import { HAS_SH } from '../support/platform.ts';
import { scene } from '../support/scene.ts';
import { live } from '../witness/support.ts';

test("a report has only those of the project's tasks that its sessions had a hand in", () => {
  const it = scene();
  for (const title of ['Renew the domain', 'Prune old logs', 'Rotate the keys', 'Archive the wiki'])
    it.box.run(['task', 'add', title]);
  it.session.prompt('Please archive the wiki.').reply('Started.');
  it.save();
  it.asAgent(['task', 'done', 'prune']);
  it.asAgent(['task', 'add', '--project', 'Tell support']);
  it.box.run(['task', 'done', 'rotate']);
  const { done, open } = it.box.json(['report', '--transcript', it.transcript]);
  expect(done).toEqual(['Prune old logs']);
  expect(open.tasks.toSorted()).toEqual(['Archive the wiki', 'Tell support']);
});

test.runIf(HAS_SH).each([
  ['- [ ] Print labels', 'Work remains: 1 task open.'],
  ['- [x] Print labels', 'On another branch.'],
])('work on a branch that was left, whose plan says "%s"', (step, headline) => {
  const it = live('echo "- [ ] Think" > PLAN.md && git add -A && git commit -qm Plan && git switch -qc work');
  it.edit('PLAN.md', `- [x] Weigh parcels\n${step}`).edit('cart.js').pass().run('git commit -am Weigh');
  it.session.reply('That is in.');
  // Git's log has whole seconds.
  it.sh('sleep 1 && git switch -q main');
  const report = it.print('report');
  expect(report).toContain(`**${headline}**`);
  expect(report).toContain('**Other code:** `npm test`, run on work, passed');
  expect(report).not.toContain('Think');
  const status = it.print('status');
  expect(status).toMatch(/Elsewhere +On another branch: /);
  expect(status).not.toMatch(/Undone|Drifted/);
  it.sh('git switch -q work');
  expect(it.print('report')).not.toMatch(/Other code|another branch/);
});

test.runIf(HAS_SH)('a bare report names the other sessions that worked on its branch', () => {
  const first = live('git switch -qc work');
  const { box } = first;
  const [worker, asker, last] = [0, 1, 2].map(() => scene({ box, branch: 'work' }));
  worker.session.prompt('Add labels').write('labels.ts').reply('Done.');
  asker.session.prompt('What is a label?').reply('A sticker.');
  last.session.prompt('Open a pull request').reply('Done.');
  for (const one of [worker, asker, last]) one.save();
  const { stdout, stderr } = last.asAgent(['report']);
  expect(stderr).toContain('leaves out 1 other session with work on work');
  expect(stderr).toContain(`dogear report --session ${worker.session.sessionId}`);
  expect(stdout).not.toContain('leaves out');
  expect(box.run(['report', '--session', last.session.sessionId]).stderr).toBe('');
});

import { expect, test } from 'vitest';
import { HAS_SH } from '../support/platform.ts';
import { scene } from '../support/scene.ts';
import { live, ORIGIN } from '../witness/support.ts';

function takeOver(words) {
  const giver = scene();
  giver.session.prompt('Add shipping labels to the orders page.').write('labels.ts').reply('Half done.');
  giver.save();
  const heir = scene({ box: giver.box });
  heir.session.prompt(words).bash('ls', 'labels.ts');
  heir.save();
  const brief = heir.asAgent(['handoff', '--from', giver.session.sessionId]).stdout;
  const ask = (command) => giver.box.json([command, '--session', heir.session.sessionId]);
  return { brief, heir, ask };
}

test.each([
  'Carry on with the labels from yesterday',
  'Pick up the shipping work, please.',
  "Let's get back to orders",
])('"%s" after a takeover is no new request', (words) => {
  const { heir, ask } = takeOver(words);
  expect(ask('report').asked.map(({ text }) => text)).toEqual(['Add shipping labels to the orders page.']);
  expect(heir.compact()).toMatch(/Latest request.*\n> Add shipping labels/);
});

test.each(['Continue with the invoices', 'Carry on with the labels, but never touch the orders page'])(
  '"%s" is one',
  (words) => expect(takeOver(words).heir.compact()).toMatch(new RegExp(`Latest request.*\n> ${words}`)),
);

test('a handoff that is read on another day dates its times', () => {
  expect(takeOver('Go on').brief).toMatch(/Latest request \(2 Mar (\d{4} )?\d\d:\d\d/);
});

test.runIf(HAS_SH)('a changed file that has a namesake is given by its path', () => {
  const it = live('mkdir old && echo 1 > old/cart.js && git add -A && git commit -qm Old');
  it.edit('old/cart.js').pass().edit('tax.js').edit('old/cart.js', '3').edit('cart.js');
  expect(it.brief()).toContain('but cart.js, old/cart.js and 1 more changed after that');
});

test.runIf(HAS_SH)('a branch that was pushed with and without its remote is named once', () => {
  const it = live(ORIGIN).commit('One').run('git push origin main').commit('Two', '3').run('git push');
  expect(it.brief()).toMatch(/2 pushes \(last [^)]+\): origin main\n/);
});

test.runIf(HAS_SH)("the commit that holds a plan's update casts no doubt on the plan", () => {
  const it = live('echo Plan > PLAN.md && git add -A && git commit -qm Plan');
  it.edit('PLAN.md', '- [x] Weigh\n- [ ] Print').run('git commit -am Tick');
  expect(it.brief()).toMatch(/1 of 2 done: Print\n(?! +Last updated)/);
  expect(it.commit('Print').brief()).toContain('so some may be done');
});

test("a search skips dogear's own output, but not that of a program beside it", () => {
  const it = scene();
  it.session
    .prompt('Look around')
    .bash('cd . && dogear status | head', 'walrus retold')
    .bash('dogear task done 1 && make', 'walrus built');
  const { stdout } = it.box.run(['log', '--transcript', it.save(), 'walrus']);
  expect(stdout).toContain('walrus built');
  expect(stdout).not.toContain('retold');
});

import { expect, test } from 'vitest';
import { repository } from './support.ts';

test("a command means its own work tree's session, however many newer ones the others have", () => {
  const box = repository();
  const tree = box.workTree('refunds');
  box.session(tree, 'Add refunds', { minutesAgo: 50 });
  for (let n = 0; n < 7; n++) box.session(box.project, `Fix basket bug ${n}`);
  const { stdout, stderr } = box.run(['status'], { cwd: tree });
  expect(stdout).toContain('Add refunds');
  expect(stderr).toBe('');
});

test('a live session of another work tree does not stop a command that writes', () => {
  const box = repository();
  const own = box.session(box.project, 'Fix the basket', { minutesAgo: 1 });
  box.session(box.workTree('refunds'), 'Add refunds');
  expect(box.run(['pin', 'Keep the cookie', '--session']).status).toBe(0);
  expect(box.json(['pin'])[0].session).toContain(own.id);
});

test("a work tree without sessions gets another's, and is told so", () => {
  const box = repository();
  box.session(box.project, 'Fix the basket');
  const { stdout, stderr } = box.run(['status'], { cwd: box.workTree('refunds') });
  expect(stdout).toContain('Fix the basket');
  expect(stderr).toContain('This work tree has none');
});

test('a session that has entered a work tree counts as one of that tree', () => {
  const box = repository();
  const tree = box.workTree('refunds');
  box.session(box.project, 'Add refunds', {
    minutesAgo: 2,
    work: (builder) => builder.moveTo({ folder: tree }).say('Here.'),
  });
  box.session(box.project, 'Fix the basket');
  expect([tree, box.project].map((cwd) => box.run(['status'], { cwd }))).toMatchObject([
    { stdout: expect.stringContaining('Add refunds'), stderr: '' },
    { stdout: expect.stringContaining('Fix the basket'), stderr: '' },
  ]);
});

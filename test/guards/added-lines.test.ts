import { expect, test } from 'vitest';
import { example, guarded } from './support.ts';

const FOCUSED = "import 'x';\n\ntest.only('a', () => {});\n";

function repository() {
  const box = guarded(example('added-lines'));
  box.commit({ 'a.test.js': "import 'x';\n", 'old.test.js': 'test.only(1);\n' });
  return box;
}

test('a commit is judged by what it would hold, staged by the same line or not', () => {
  const box = repository();
  box.write('a.test.js', FOCUSED);
  box.write('new dir/ü.test.js', 'it.only(2);\r\n');
  const before = box.git('status', '--short');
  expect(box.bash('git commit -m "Nothing staged"')).toBeUndefined();
  expect(box.bash('git commit -am Work')).toMatch(/at a\.test\.js:3 \(guard "focused-test"\).*Remove \.only/s);
  expect(box.bash('git commit -m Work a.test.js')).toContain('a.test.js:3');
  expect(box.bash('git add -A && git commit -m Work')).toContain('a.test.js:3, new dir/ü.test.js:1');
  expect(box.bash('cd "new dir" && git add . && git commit -m Work')).toContain('at new dir/ü.test.js:1 (');
  expect(box.bash('git commit -a --dry-run')).toBeUndefined();
  expect(box.git('status', '--short')).toBe(before);
});

test('a staged line stops counting once the line stages its fix', () => {
  const box = repository();
  box.write('a.test.js', FOCUSED);
  box.git('add', '.');
  box.write('a.test.js', FOCUSED.replace('.only', ''));
  expect(box.bash('git commit -m Work')).toContain('a.test.js:3');
  expect(box.bash('git add a.test.js && git commit -m Work')).toBeUndefined();
});

test('old lines, moved files and files outside `in` do not count', () => {
  const box = repository();
  box.git('mv', 'old.test.js', 'moved.test.js');
  box.write('README.md', 'Never commit test.only(\n');
  expect(box.bash('git add . && git commit -m Work')).toBeUndefined();
});

test('a merge does not add the lines of the other side', () => {
  const box = repository();
  box.git('checkout', '-b', 'theirs');
  box.commit({ 'a.test.js': FOCUSED });
  box.git('checkout', 'main');
  box.git('merge', '--no-ff', '--no-commit', 'theirs');
  expect(box.bash('git commit --no-edit')).toBeUndefined();
});

test('a pattern spans lines, in a first commit too, whatever the settings of git', () => {
  const box = guarded(example('added-lines'));
  box.git('config', 'color.ui', 'always');
  box.write('pay.js', 'try {\n  pay();\n} catch (error) {\n}\n');
  box.git('add', '.');
  expect(box.bash('git commit -m Start')).toContain('pay.js:3');
});

test('a push is judged by what no remote has yet', () => {
  const box = repository();
  box.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  expect(box.bash('git push')).toBeUndefined();
  box.commit({ 'a.test.js': FOCUSED });
  expect(box.bash('git push -u origin main')).toMatch(/a push that adds .* at a\.test\.js:3 \(/);
  expect(box.bash('git push origin --delete old')).toBeUndefined();
  box.write('a.test.js', '');
  expect(box.bash('git commit -am Fix && git push')).toBeUndefined();
});

test('text that is marked -diff is checked, and a real binary is not', () => {
  const box = guarded({ guards: { rules: [{ name: 'marks', added: ['FIXME'], reason: 'Fix it.' }] } });
  const old = `FIXME\n${'line\n'.repeat(30)}`;
  box.commit({ '.gitattributes': '*.lock -diff\n*.bin binary\n', 'old.lock': old });
  box.git('mv', 'old.lock', 'new.lock');
  box.write('new.lock', `${old}more\n`);
  box.write('logo.bin', '\0\nFIXME\n');
  box.git('add', '--all');
  expect(box.bash('git commit -m Work')).toBeUndefined();
  box.write('a and b.lock', 'ok\nFIXME\n');
  box.git('add', '--all');
  expect(box.bash('git commit -m Work')).toContain('at a and b.lock:2 (');
});

test('the line itself is never printed', () => {
  const box = guarded({ guards: { rules: [{ name: 'keys', added: ['acme_\\w+'], reason: 'Use a variable.' }] } });
  box.write('pay.js', 'const key = "acme_k3y";\n');
  const answer = box.call('Bash', { command: 'git add . && git commit -m Pay' });
  expect(answer.refusal).toContain('pay.js:1');
  expect(JSON.stringify(answer)).not.toContain('k3y');
});

test('a pattern that would never end lets the call through, and the user is told', () => {
  const box = guarded({ guards: { rules: [{ name: 'slow', added: ['^(a|aa|a)*b'], reason: 'No.' }] } });
  box.write('a.txt', 'a'.repeat(200));
  expect(box.call('Bash', { command: 'git add . && git commit -m Work' })).toEqual({
    notice: expect.stringContaining('The guard "slow" ran out of time'),
  });
}, 20_000);

test('a diff past the limit lets the call through, and the user is told', () => {
  const box = repository();
  box.write('a.test.js', `${'x'.repeat(99)}\n`.repeat(360_000) + FOCUSED);
  expect(box.call('Bash', { command: 'git commit -am Work' })).toEqual({
    notice: expect.stringContaining('over 32 MB'),
  });
}, 20_000);

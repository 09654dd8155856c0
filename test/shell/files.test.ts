import { expect, test } from 'vitest';
import { pending, run } from './run.ts';

const reads = (...args) => run(...args).reads.map(({ path, range }) => [path, ...(range ?? [])].join(':'));
const writes = (...args) => run(...args).writes.map(({ path, change }) => `${change} ${path}`);

test.each([
  ['cat a "b c" ~/d', ['/app/a', '/app/b c', '~/d']],
  ['cd src && head -20 a', ['/app/src/a:1:20']],
  ["sed -n '5,9p;20p' a", ['/app/a:5:9', '/app/a:20:20']],
  ["nl -ba a | sed -n '5,9p'", ['/app/a:5:9']],
  ['tail -n +10 a | head -n 5', ['/app/a:10:14']],
  ['tail -n 5 a', ['/app/a']],
  ['for f in a b; do cat $f; done', ['/app/a', '/app/b']],
  ['cat a | wc -l; cat *.ts $X; x=$(cat a); cat a >/dev/null; cd $Y; cat b; docker exec c cat /a', []],
])('%s reads %j', (line, expected) => {
  expect(reads(line)).toEqual(expected);
});

test.each([
  ['echo a >> a; make-it 2>b; ls >/dev/null 2>&1', ['edited /app/a', 'edited /app/b']],
  [
    "sed -i '' -e s/a/b/ a; sed -i.bak s/a/b/ b; perl -pi -e s/a/b/ c",
    ['edited /app/a', 'edited /app/b', 'edited /app/c'],
  ],
  ['cp a.ts lib/ && mv b.ts c.ts', ['edited /app/lib/a.ts', 'deleted /app/b.ts', 'edited /app/c.ts']],
  ['git -C api rm a; git rm --cached b', ['deleted /app/api/a']],
  ['rm *.log $X a.{b,c}; echo > "$Y/a"; true || rm a', []],
])('%s writes %j', (line, expected) => {
  expect(writes(line)).toEqual(expected);
});

test('a failed read or write did not happen', () => {
  expect(reads('cat a b', 'x\ncat: b: No such file or directory', 1)).toEqual(['/app/a']);
  expect(writes('echo x > no/a; ls', 'bash: no/a: No such file or directory')).toEqual([]);
  expect(writes('mv a b && rm c', "mv: cannot stat 'a': No such file or directory", 1)).toEqual([]);
  expect(pending('rm a').writes).toEqual([]);
});

test('text is given only when it is exactly the file', () => {
  expect(run('cat a', 'x\n').reads).toEqual([{ path: '/app/a', text: 'x\n' }]);
  for (const line of ['cat -n a', 'cat a; ls', 'tail -1 a'])
    expect(run(line, 'x\n').reads).toEqual([{ path: '/app/a' }]);
  expect(run("cat > a <<'EOF'\n$x\nEOF").writes[0].text).toBe('$x\n');
  for (const line of ['cat > a <<EOF\n$x\nEOF', 'echo x >> a', '{ echo x; echo y; } > a']) {
    expect(run(line).writes).toEqual([{ path: '/app/a', change: 'edited' }]);
  }
});

test('Windows paths, in PowerShell and in Git Bash', () => {
  const folder = 'C:\\dev';
  const options = { dialect: 'powershell', folder };
  expect(reads('Get-Content src\\a.cs -Encoding utf8 | Select-Object -Skip 4 -First 2', '', 0, options)).toEqual([
    'C:/dev/src/a.cs:5:6',
  ]);
  expect(writes("Set-Content -Path .\\a.txt -Value 'x'; Remove-Item -Force b", '', 0, options)).toEqual([
    'edited C:/dev/a.txt',
    'deleted C:/dev/b',
  ]);
  expect(reads('cd /d/shop && cat a', '', 0, { folder })).toEqual(['D:/shop/a']);
});

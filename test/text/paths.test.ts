import { expect, test } from 'vitest';
import { resolvePath } from '../../src/text/paths.ts';

test.each([
  ['/dev/shop', 'src/a.ts', '/dev/shop/src/a.ts'],
  ['/dev/shop', '/etc/.hosts', '/etc/.hosts'],
  ['/dev/shop', '.', '/dev/shop'],
  ['/dev/shop/', '', '/dev/shop'],
  ['/dev/shop', './src//../a.ts', '/dev/shop/a.ts'],
  ['/dev/shop', '..', '/dev'],
  ['/dev/shop', 'src\\a.ts', '/dev/shop/src/a.ts'],
  ['/dev/shop', 'c:\\a.ts', 'C:/a.ts'],
  ['/dev/shop', '~/a.ts', '~/a.ts'],
  ['/', 'a.ts', '/a.ts'],
  ['', 'a.ts', 'a.ts'],
])('from %j, %j is %j', (folder, path, expected) => {
  expect(resolvePath(folder, path)).toBe(expected);
});

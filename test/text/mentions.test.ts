import { expect, test } from 'vitest';
import { lastMentions, pathsIn } from '../../src/text/mentions.ts';

const PATHS = [
  '/shop/api/index.ts',
  '/shop/web/index.ts',
  '/shop/web/[id]/page.tsx',
  '/shop/bin/build',
  '/shop/отчёт.md',
];

test.each([
  ['See index.ts.', ['/shop/api/index.ts']],
  ['See `web/index.ts:12`', ['/shop/web/index.ts']],
  ['See .../web/index.ts and ./api/index.ts', ['/shop/web/index.ts', '/shop/api/index.ts']],
  ['See D:\\copy\\shop\\web\\index.ts', ['/shop/web/index.ts']],
  ['See cli/index.ts, reindex.ts, index.tsx and index.ts.map', []],
  ['See [slug]/page.tsx', []],
  ['See web/[id]/page.tsx', ['/shop/web/[id]/page.tsx']],
  ['The build passes', []],
  ['Run bin/build', ['/shop/bin/build']],
  ['Готов отчёт.md', ['/shop/отчёт.md']],
])('%s', (text, expected) => {
  expect([...lastMentions(text, PATHS).keys()]).toEqual(expected);
});

test('the paths in a text come last first, once each', () => {
  expect(pathsIn('Fix src\\a.ts (v1.2), then 打开b.py。Then src/a.ts.')).toEqual(['src/a.ts', 'b.py']);
});

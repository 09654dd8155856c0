import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shellQuote } from '../../src/text/shell-quote.ts';
import { HAS_SH } from '../support/platform.ts';

test('a plain path stays as it is', () => {
  expect(shellQuote('/opt/tools/dogear')).toBe('/opt/tools/dogear');
});

test.runIf(HAS_SH)('the shell reads back every word unchanged', () => {
  const words = ['', 'two words', "it's", '"a"', '$HOME `id`', '~', 'a=b', '[x]*', 'a\\b', 'a\nb', '日本語'];
  const output = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellQuote).join(' ')}`], { encoding: 'utf8' });
  expect(output.split('\0').slice(0, -1)).toEqual(words);
});

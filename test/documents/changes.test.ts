import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeChange, unifiedDiff } from '../../src/documents/changes.ts';

const SPEC = '# Refunds\n\n## Rounding\n```sh\n# a comment\n```\nRound half up.\n\nLimits\n------\nNone.\n';
const numbered = (word) => Array.from({ length: 600 }, (_, index) => `${word} ${index}`).join('\n');
const diff = (before, after) => unifiedDiff({ label: 'план (seen)', text: before }, { label: 'now', text: after });

test('says how much changed and under which headings', () => {
  expect(describeChange(SPEC, `${SPEC.replace('half up', 'to even')}One a day.\n`)).toEqual({
    added: 2,
    removed: 1,
    headings: ['Rounding', 'Limits'],
    excerpt: ['- Round half up.', '+ Round to even.', '+ One a day.'],
  });
});

test('names a section that was removed', () => {
  expect(describeChange('# A\na\n# B\nb\n', '# A\na\n')).toMatchObject({ removed: 2, headings: ['B'] });
});

test('gives up on a rewrite, for which the diff replaces the whole file', () => {
  const [before, after] = [numbered('old'), `${numbered('new')}\n`];
  expect(describeChange(before, after)).toBeUndefined();
  expect(applyPatch(before, diff(before, after))).toBe(after);
  expect(applyPatch('', diff('', after))).toBe(after);
});

test('a diff carries its labels as given', () => {
  expect(diff('a\n', 'b\n')).toBe('--- план (seen)\n+++ now\n@@ -1,1 +1,1 @@\n-a\n+b\n');
  expect(diff(SPEC, SPEC)).toBe('');
});

test('any diff applies', () => {
  const text = fc.array(fc.constantFrom('a', 'b', '', '# c')).map((lines) => lines.join('\n'));
  fc.assert(fc.property(text, text, (before, after) => applyPatch(before, diff(before, after)) === after));
});

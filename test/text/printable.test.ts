import { expect, test } from 'vitest';
import { oneLine, printable } from '../../src/text/printable.ts';

test('terminal escapes and direction overrides cannot act', () => {
  expect(printable('a\u001b[2Jb\u202ec\u009b')).toBe('a\ufffd[2Jb\ufffdc\ufffd');
});

test('every kind of line break becomes a line feed', () => {
  expect(printable('a\r\nb\rc\u2028d')).toBe('a\nb\nc\nd');
  expect(oneLine(' a\r\n\tb ')).toBe('a b');
});

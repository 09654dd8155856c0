import { afterEach, expect, test } from 'vitest';
import { fitted, padded } from '../../src/terminal/layout.ts';
import { wrapped } from '../../src/terminal/width.ts';

const { columns } = process.stdout;
afterEach(() => {
  process.stdout.columns = columns;
});

test.each(['👩‍👩‍👧', '👍🏽', '🇯🇵', '⚠️', '漢', '한'])('%s takes two columns when padding and wrapping', (wide) => {
  expect(padded(wide, 5)).toBe(`${wide}   `);
  process.stdout.columns = 8;
  expect(wrapped(`${wide} ${wide} ${wide} ${wide}`)).toBe(`${wide} ${wide} ${wide}\n${wide}`);
});

test('a fitted line of wide characters ends within the terminal', () => {
  process.stdout.columns = 30;
  expect(fitted('漢'.repeat(10), 10)).toBe('漢'.repeat(10));
  expect(fitted('漢'.repeat(11), 10)).toBe(`${'漢'.repeat(9)}…`);
});

test('the first line has the whole width, and later lines are indented', () => {
  process.stdout.columns = 9;
  expect(wrapped('- one two three six unbreakable', 2)).toBe('- one two\n  three\n  six\n  unbreakable');
  expect(wrapped('- one', 2)).toBe('- one');
});

test('piped text is not wrapped', () => {
  process.stdout.columns = undefined;
  const text = 'word '.repeat(100);
  expect(wrapped(text)).toBe(text);
});

test('a command and a path with a space stay in one piece', () => {
  process.stdout.columns = 30;
  expect(wrapped('To mend all this, run `dogear init` in /Library/Application Support/dogear now')).toBe(
    'To mend all this, run\n`dogear init` in\n/Library/Application Support/dogear\nnow',
  );
});

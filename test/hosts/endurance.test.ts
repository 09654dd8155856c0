import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/list.ts';
import { claudeSession } from '../support/claude-session.ts';
import { facts, readIn } from '../support/read-in-parts.ts';
import { FORMATS } from './formats.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures');
const WRONG_VALUES = ['null', '7', '-1', '1e300', '[]', '{}', '""', '[null]', '"__proto__"', '{"toString":1}'];

function story(session) {
  for (const round of [1, 2]) {
    session.prompt(`Не трогай модуль ${round} 🙂`).read('docs/spec.md', '# Discounts\n').write(`new${round}.js`, 'x\n');
    session.bash('npm test', 'FAIL discount', 1).edit('src/cart.js').bash('npm test', '1 passed');
    session.bash('git commit -am Step', `[main 4be91c${round}] Step`).reply('Committed. More?').compaction();
  }
  return session.toString();
}

const TRANSCRIPTS = [
  ...FORMATS.map(([host, format, build, options]) => [host, format, story(build(options))]),
  ...HOSTS.filter(({ name }) => readdirSync(FIXTURES).includes(name)).flatMap(({ name }) =>
    readdirSync(join(FIXTURES, name)).map((file) => [name, file, readFileSync(join(FIXTURES, name, file), 'utf8')]),
  ),
];

describe.each(TRANSCRIPTS)('%s, %s', (host, _format, text) => {
  test('any split of bytes and hook runs gives the state of reading at once', async () => {
    const bytes = Buffer.from(text);
    const whole = facts(await readIn(host, [bytes]));
    expect(whole.messages.length).toBeGreaterThan(0);
    // A host writes its first record before any hook runs.
    const cut = fc.noBias(fc.integer({ min: bytes.indexOf('\n') + 1, max: bytes.length }));
    const property = fc.asyncProperty(fc.array(cut, { minLength: 4, maxLength: 8 }), async (cuts) => {
      const offsets = [0, ...cuts.sort((a, b) => a - b), bytes.length];
      const parts = offsets.slice(1).map((end, index) => bytes.subarray(offsets[index], end));
      expect(facts(await readIn(host, parts))).toEqual(whole);
    });
    await fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
  });

  test('values of the wrong kind stop no reading', async () => {
    const values = [...text.matchAll(/(?<=[^\\]": ?)(?:"[^"\\]*"|\d+|true|false|null)(?=[,}\n])/g)];
    const mutation = fc.noBias(fc.tuple(fc.nat(values.length - 1), fc.constantFrom(...WRONG_VALUES)));
    const property = fc.asyncProperty(fc.array(mutation, { minLength: 10, maxLength: 40 }), async (mutations) => {
      let mutated = text;
      for (const [position, value] of [...new Map(mutations)].sort(([a], [b]) => b - a)) {
        const { index, 0: old } = values[position];
        mutated = mutated.slice(0, index) + value + mutated.slice(index + old.length);
      }
      expect((await readIn(host, [mutated])).gaps).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true });
  });
});

test('a queued message with a secret counts once, though a hook ran while it waited', async () => {
  const message = `Use ghp_${'a1B2'.repeat(9)} for it.`;
  const session = claudeSession().prompt('Go.').queueOperation('enqueue', message);
  const before = session.toString();
  session.attachment({ type: 'queued_command', prompt: message }).bash('ls').queueOperation('enqueue', 'And this.');
  const { state } = await readIn('claude', [before, session.queueOperation('remove').toString().slice(before.length)]);
  expect(state.messages.map(({ text }) => text.slice(0, 3))).toEqual(['Go.', 'Use', 'And']);
});

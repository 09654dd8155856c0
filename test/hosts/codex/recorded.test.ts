import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/codex/transcripts.ts';
import { commandsOf, eventsOf, wordsOf } from './read.ts';

const FOLDER = join(import.meta.dirname, '../../fixtures/codex');

describe.each(readdirSync(FOLDER))('the story recorded in %s', (name) => {
  const lines = readFileSync(join(FOLDER, name), 'utf8').trim().split('\n');
  const session = { records: lines.map((line) => JSON.parse(line)) };

  test('has five prompts, which no compaction repeats', () => {
    expect(wordsOf(session)).toEqual([
      'prompt: Add percentage discounts to the cart as docs/spec.md describes. Do not touch test.js.',
      'prompt: Open a ticket for coupon codes, and run the slow check.',
      'prompt: Now write the changelog.',
      'prompt: Run the load test.',
      'prompt: What is left?',
    ]);
    expect(eventsOf(session, 'compaction').map(({ keptPrompts }) => keptPrompts.length)).toEqual([1, 2, 4]);
  });

  test('has each command once, with its exit code', () => {
    expect(commandsOf(session).filter((line) => /^(node|git|echo|apply_patch)/.test(line))).toEqual([
      'node test.js: exit 1',
      'node test.js: exit 0',
      "git add -A && git commit -m 'Add percentage discounts': exit 0",
      'echo checking; sleep 2; echo "lint: 1 problem"; exit 3: exit 3',
    ]);
    expect(eventsOf(session, 'result').find(({ exitCode }) => exitCode === 3).output).toBe(
      'checking\nlint: 1 problem\n',
    );
  });

  test('has the patches that applied, and not the one that failed', () => {
    const writes = eventsOf(session, 'write').map(
      ({ change, path }) => `${change} ${path.slice('/home/dev/shop/'.length)}`,
    );
    expect(writes.sort()).toEqual([
      ...['CHANGELOG.md', 'docs/coupons.md', 'docs/notes.md', 'notes.txt', 'src/discount.js', 'tmp.txt'].map(
        (path) => `created ${path}`,
      ),
      'deleted notes.txt',
      'deleted tmp.txt',
      'edited src/cart.js',
    ]);
  });

  test('has the plan, the ticket and the interrupt', () => {
    expect(
      eventsOf(session, 'todos')
        .at(-1)
        .items.map(({ status }) => status),
    ).toEqual(['done', 'done', 'done', 'active']);
    expect(eventsOf(session, 'mcp')).toMatchObject([{ server: 'tracker', tool: 'create_ticket' }]);
    expect(eventsOf(session, 'turnEnd').map(({ interrupted }) => interrupted)).toEqual([
      false,
      false,
      false,
      true,
      false,
    ]);
  });

  test('is read without an error whichever fields hold something else', () => {
    const keys = [...new Set(lines.join().match(/(?<=")\w+(?=":)/g))];
    const damage = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 12 });
    const property = fc.property(damage, (fields) => {
      const reader = transcripts.reader(undefined);
      for (const line of lines)
        reader.read(JSON.parse(line, (key, value) => (key in fields && key ? fields[key] : value)));
      expect(transcripts.reader(JSON.parse(JSON.stringify(reader.memory())))).toBeDefined();
    });
    fc.assert(property, { seed: 4, numRuns: 80 });
  });
});

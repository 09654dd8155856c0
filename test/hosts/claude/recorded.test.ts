import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { tailOf } from '../../../src/disk/head-and-tail.ts';
import { eventsOf } from './read.ts';

test('a terminal session written by the real client', () => {
  const records = tailOf(fileURLToPath(new URL('../../fixtures/claude/terminal-2.1.358.jsonl', import.meta.url)));
  const story = eventsOf({ records }, 'user', 'rewind', 'command', 'refused', 'write', 'compaction').map((event) =>
    `${event.form ?? event.kind} ${event.path ?? event.line ?? event.turns ?? event.text ?? ''}`.trim(),
  );
  expect(story).toMatchInlineSnapshot(`
    [
      "prompt Read the spec.",
      "command sleep 2",
      "queued Also keep the API stable.",
      "prompt Deploy it.",
      "command touch deploy.lock",
      "refused",
      "prompt Try again.",
      "command touch deploy.lock",
      "refused",
      "refusal use staging instead",
      "command echo from-user-shell",
      "prompt Think slowly.",
      "rewind 1",
      "prompt Take the wrong path.",
      "write /home/dev/shop/wrong.js",
      "rewind 1",
      "prompt Take the right path.",
      "compaction",
      "prompt Carry on.",
      "command echo a",
      "command echo b",
      "compaction",
    ]
  `);
});

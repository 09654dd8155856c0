import { join } from 'node:path';
import { expect, test } from 'vitest';
import { transcripts as codex } from '../../src/hosts/codex/transcripts.ts';
import { hooks as copilot } from '../../src/hosts/copilot/hooks.ts';
import { transcripts as gemini } from '../../src/hosts/gemini/transcripts.ts';
import { sandbox } from '../support/sandbox.ts';

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

test("Codex's title is the thread's newest name in the index", () => {
  const box = sandbox();
  const names = [
    ['a', 'Old name'],
    ['a', 'Refunds'],
    ['b', 'Export'],
  ].map(([id, thread_name]) => ({ id, thread_name }));
  box.write(join(box.home, '.codex/session_index.jsonl'), lines(...names));
  const rollout = join(box.home, '.codex/sessions/2026/03/02/rollout.jsonl');
  expect(['a', 'b', 'c'].map((id) => codex.titleOf(rollout, id))).toEqual(['Refunds', 'Export', undefined]);
});

test('a title is found at the very start of a long file', () => {
  const text = lines({ $set: { summary: 'Refunds' } }, { content: 'x'.repeat(1 << 20) }, { content: 'y' });
  expect(gemini.titleOf(sandbox().write('chat.jsonl', text), 'a')).toBe('Refunds');
});

test("Copilot CLI's transcript shows an end until the session is resumed", () => {
  const box = sandbox();
  const shows = (...types) => copilot.showsEnd(box.write('events.jsonl', lines(...types.map((type) => ({ type })))));
  expect(shows('user.message')).toBe(false);
  expect(shows('user.message', 'session.shutdown', 'hook.end')).toBe(true);
  expect(shows('session.shutdown', 'session.resume')).toBe(false);
});

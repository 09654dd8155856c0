// A store of format 1 from before places and links, opened by the commands and hooks that a user would run next.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectAt } from '../../src/disk/project.ts';
import { hashOf } from '../../src/text/hash.ts';
import { claudeSession } from '../support/claude-session.ts';
import { slashed } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

const FROZEN = 'state/v1-before-chains';
const idOf = (n) => `5e551011-0000-4000-8000-00000000000${n}`;
const [OF_RESET_PROJECT, RESET_ALONE, GIVER, NEXT] = [1, 2, 3, 4].map(idOf);

/** The store and its transcripts, as if they had been written for the sandbox's project, with the handoff still due. */
function upgraded() {
  const box = sandbox({ git: true });
  const relocated = (text) =>
    text
      .replaceAll(hashOf('/home/dev/shop'), projectAt(box.project).id)
      .replaceAll('/home/dev/transcripts', slashed(join(box.folder, 'transcripts')))
      .replaceAll('/home/dev/shop', slashed(box.project))
      .replace(/"expiresAt":\d+/, `"expiresAt":${Date.now() + 3_600_000}`);
  for (const name of readdirSync(FROZEN, { recursive: true, encoding: 'utf8' })) {
    const path = join(FROZEN, name);
    if (statSync(path).isFile()) box.write(join(box.folder, relocated(name)), relocated(readFileSync(path, 'utf8')));
  }
  box.write('docs/specs/refunds.md', '# Refunds\n\nRound half to even.\n');
  const transcriptOf = (id) => join(box.folder, 'transcripts', `${id}.jsonl`);
  const start = (session_id, source) => {
    const payload = { session_id, source, transcript_path: transcriptOf(session_id), cwd: box.project };
    return box.hook('claude', { hook_event_name: 'SessionStart', ...payload }).stdout;
  };
  return { ...box, transcriptOf, start };
}

test('its pins and tasks are all there, with their owners', () => {
  const box = upgraded();
  expect(box.json(['pin']).map(({ text, by }) => [text, by])).toEqual([
    ['Store amounts as integer cents.', 'user'],
    ['docs/specs/refunds.md', 'user'],
    ['The flake is not a timeout.', 'agent'],
  ]);
  const { stdout, stderr } = box.run(['task']);
  for (const title of ['Update the guide', 'Refund model', 'Refund partial orders']) expect(stdout).toContain(title);
  expect(stderr).toBe('');
});

test('a document is compared with its snapshot', () => {
  const { stdout } = upgraded().run(['diff', '--session', GIVER]);
  expect(stdout).toMatch(/-Round half up\.\n\+Round half to even\./);
});

test('the resets of the project and of one session hold', () => {
  const box = upgraded();
  expect(box.start(OF_RESET_PROJECT, 'compact')).not.toMatch(/second currency|yen/);
  expect(box.start(RESET_ALONE, 'compact')).not.toContain('loyalty');
  expect(box.start(GIVER, 'compact')).toContain('Add refunds');
});

test('the waiting handoff goes to the next session, once', () => {
  const box = upgraded();
  const opening = box.start(NEXT, 'startup');
  for (const fact of ['Never touch src/legacy/', '#212', 'integer cents', 'not a timeout', 'Refund partial orders'])
    expect(opening).toContain(fact);
  const next = claudeSession({ sessionId: NEXT, folder: box.project, start: Date.now() }).prompt('Carry on.');
  box.write(box.transcriptOf(NEXT), next.toString());
  expect(box.start(NEXT, 'compact')).toContain('not a timeout');
  expect(box.start(idOf(5), 'startup')).not.toContain('#212');
});

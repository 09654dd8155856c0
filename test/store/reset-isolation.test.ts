import { join } from 'node:path';
import { expect, test } from 'vitest';
import { geminiSession } from '../support/gemini-session.ts';
import { DOGEAR, sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';
import { CUE, whileReading } from '../support/while-reading.ts';

const filesHolding = (box, text) => box.storedFiles().filter((path) => box.read(path).includes(text));

test("resetting one session removes its snapshots and keeps another's", () => {
  const kept = scene();
  const { box } = kept;
  const forgotten = scene({ box });
  for (const [it, rule] of [
    [kept, 'Round half up.'],
    [forgotten, 'Round half down.'],
  ]) {
    it.session.prompt('Add refunds.').read('SPEC.md', it.put('SPEC.md', `# Refunds\n\n${rule}\n`));
    it.compact();
  }
  box.write('SPEC.md', '# Refunds\n\nRound half to even.\n');
  expect(filesHolding(box, 'Round half down.')).not.toEqual([]);

  expect(box.run(['reset', '--session', forgotten.session.sessionId, '--yes']).status).toBe(0);
  expect(filesHolding(box, 'Round half down.')).toEqual([]);
  // Looked for first, as a command could take the text from the transcript again.
  expect(filesHolding(box, 'Round half up.')).not.toEqual([]);
  expect(box.run(['diff', 'SPEC.md', '--session', kept.session.sessionId]).stdout).toContain(
    '-Round half up.\n+Round half to even.\n',
  );
});

// Gemini CLI keeps nothing that a hook adds, so its brief is stored and given again with every request.
test('a brief that was being made during a reset is neither kept nor given again', () => {
  const box = sandbox();
  const session = geminiSession({ folder: box.project });
  session.prompt('Add refunds.').bash('cat build.log', CUE).reply('Done.').prompt('Test it.').compaction();
  const payload = {
    session_id: session.sessionId,
    transcript_path: box.write(join(box.home, session.path), String(session)),
    cwd: box.project,
    hook_event_name: 'BeforeModel',
    llm_request: { messages: session.messages() },
  };
  const reset = JSON.stringify([DOGEAR, 'reset', '--all', '--yes']);
  const env = JSON.stringify(box.env);
  const resetMeanwhile = `require('node:child_process').execFileSync(process.execPath, ${reset}, { env: ${env} });`;

  box.hook('gemini', payload, whileReading(box, resetMeanwhile));
  expect(filesHolding(box, 'Add refunds.')).toEqual([]);
  const { messages } = JSON.parse(box.hook('gemini', payload).stdout).hookSpecificOutput.llm_request;
  expect(messages[0].content).toContain('Session record from dogear');
  expect(messages[0].content).not.toContain('Add refunds.');
});

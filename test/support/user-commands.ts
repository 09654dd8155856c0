import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { claudeSession } from './claude-session.ts';
import { sandbox } from './sandbox.ts';

/** A sandbox with a user's configuration, and Claude Code's payloads for one session in it. */
export function configuredBox(config) {
  const box = sandbox({ git: true });
  const configFolder = join(box.home, '.config/dogear');
  const configure = (value) => box.write(join(configFolder, 'config.json'), value);
  if (config) configure(config);
  const session = claudeSession({ folder: box.project });
  const transcript = join(box.folder, `${session.sessionId}.jsonl`);
  const payload = (fields) => ({
    session_id: session.sessionId,
    transcript_path: transcript,
    cwd: box.project,
    ...fields,
  });
  return {
    ...box,
    session,
    configure,
    payload,
    saveTranscript: () => box.write(transcript, String(session)),
    useExample: (name) =>
      cpSync(resolve(import.meta.dirname, '../../examples', name), configFolder, { recursive: true }),
    has: (path) => existsSync(resolve(box.project, path)),
    /** The hook's reply, with what the agent gets as `context`. */
    fire(fields, options) {
      const { status, stdout, stderr } = box.hook('claude', payload(fields), options);
      if (status !== 0 || stderr) throw new Error(`The hook exited with ${status}: ${stderr}`);
      const reply = JSON.parse(stdout || '{}');
      return { ...reply, context: reply.hookSpecificOutput?.additionalContext };
    },
    fireTwins: (fields) =>
      Promise.all([1, 2].map(() => box.start(['hook', 'claude'], { input: JSON.stringify(payload(fields)) }))),
  };
}

import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { claudeSession } from './claude-session.ts';
import { sandbox } from './sandbox.ts';

let sessions = 0;

/** A Claude Code session in a sandbox: its transcript where the client keeps it, and its hooks. */
export function scene({ box = undefined, git = false, ...options } = {}) {
  box ??= sandbox({ git });
  const sessionId = `5e551011-0000-4000-8000-${String(++sessions).padStart(12, '0')}`;
  const session = claudeSession({ sessionId, folder: box.project, ...options });
  const folder = join(box.home, '.claude/projects', box.project.replace(/[^a-zA-Z0-9]/g, '-'));
  const transcript = join(folder, `${session.sessionId}.jsonl`);
  const payload = (fields) => ({
    session_id: session.sessionId,
    transcript_path: transcript,
    cwd: box.project,
    ...fields,
  });

  const it = {
    box,
    session,
    transcript,
    payload,
    key: `claude-${session.sessionId}`,
    save: () => box.write(transcript, session.toString()),
    /** Writes a file as if at this point of the session. */
    put(path, text) {
      const file = box.write(path, text);
      utimesSync(file, new Date(session.now - 500), new Date(session.now - 500));
      return text;
    },
    /** Runs a hook on the transcript as it is on the disk. */
    hook(fields, runOptions = undefined) {
      const { status, stdout, stderr } = box.hook('claude', payload(fields), runOptions);
      if (status !== 0 || stderr) throw new Error(`the hook exited with ${status}: ${stderr}`);
      const reply = JSON.parse(stdout || '{}');
      return { stdout, context: reply.hookSpecificOutput?.additionalContext, notice: reply.systemMessage };
    },
    start: (source = 'startup') => it.hook({ hook_event_name: 'SessionStart', source }),
    preCompact() {
      it.save();
      return it.hook({ hook_event_name: 'PreCompact', trigger: 'auto' });
    },
    /** The hook that Claude Code runs when a summariser, or another of its side jobs, has replied. */
    summarised: (reply, fields = {}) =>
      it.hook({
        hook_event_name: 'SubagentStop',
        agent_id: 'a5u',
        agent_type: '',
        last_assistant_message: reply,
        ...fields,
      }),
    /** Both hooks of a compaction, in the client's order. Returns the brief. */
    compact() {
      it.preCompact();
      const { context } = it.start('compact');
      session.compaction();
      it.save();
      return context;
    },
    /** Runs a command as this session's agent would. */
    asAgent: (args) => box.run(args, { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: session.sessionId } }),
  };
  return it;
}

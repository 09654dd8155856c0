import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { claudeSession } from '../support/claude-session.ts';
import { sandbox } from '../support/sandbox.ts';

/** A repository with one commit, and ways to work in its work trees, clones and copies. */
export function repository() {
  const box = sandbox({ git: true });
  box.git('commit', '--allow-empty', '--message', 'Start');
  let sessions = 0;
  return {
    ...box,
    at: (name) => join(box.home, name),
    pinsIn: (cwd) => box.json(['pin'], { cwd }).map(({ text }) => text),
    workTree(name) {
      box.git('worktree', 'add', '-b', name, join(box.home, name));
      return join(box.home, name);
    },
    /** A Claude Code session that has started in `cwd`. */
    session(cwd, request, { minutesAgo = 0, branch = 'main', work = (builder) => builder } = {}) {
      const id = `5e551011-0000-4000-8000-${String(++sessions).padStart(12, '0')}`;
      const builder = claudeSession({ sessionId: id, folder: cwd, branch, start: Date.now() - 3_600_000 }).prompt(
        request,
      );
      const file = box.write(join(box.folder, 'transcripts', `${id}.jsonl`), work(builder).toString());
      const hook = (payload, folder = cwd) =>
        box.hook('claude', { session_id: id, transcript_path: file, cwd: folder, ...payload }, { cwd: folder }).stdout;
      const start = (source, folder = cwd) => hook({ hook_event_name: 'SessionStart', source }, folder);
      const opening = start('startup');
      const then = new Date(Date.now() - minutesAgo * 60_000);
      utimesSync(file, then, then);
      return { id, opening, hook, start };
    },
  };
}

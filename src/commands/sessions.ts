import type { Command } from 'commander';
import stringWidth from 'string-width';
import { projectAt } from '../disk/project.ts';
import { isLive } from '../session/choose.ts';
import { type ListedSession, listSessions } from '../session/list.ts';
import { keyOf, shortIdOf } from '../session/session.ts';
import { readCutoffs } from '../store/cutoffs.ts';
import { summaryFile } from '../store/sessions.ts';
import { fitted, padded } from '../terminal/layout.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { ago } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { examples } from './examples.ts';
import { openChoice } from './selection.ts';

const MOST_REFRESHED = 10;

/** Hooks save a request only at a compaction, and without its request one session looks like the next. */
async function refresh(sessions: ListedSession[]): Promise<void> {
  for (const session of sessions.slice(0, MOST_REFRESHED)) {
    const savedAt = summaryFile(keyOf(session)).read()?.savedAt ?? 0;
    if (savedAt < session.modifiedAt) await openChoice({ session, guessed: false, rivals: [] }, {});
  }
}

async function showSessions(options: { all?: boolean; json?: boolean }): Promise<void> {
  const project = options.all ? undefined : projectAt(process.cwd());
  const cutoffOf = readCutoffs();
  const listed = [...(await listSessions(project))];
  if (project) await refresh(listed);
  const sessions = listed.map((session) => {
    const stored = summaryFile(keyOf(session)).read();
    const summary = stored?.cutoff === cutoffOf(session.project.id, keyOf(session)) ? stored : undefined;
    return {
      id: session.id,
      host: session.host.name,
      project: session.project.root,
      transcript: session.transcript,
      modifiedAt: Math.floor(session.modifiedAt),
      live: isLive(session),
      compactions: summary?.compactions,
      request: summary?.request,
    };
  });
  if (options.json) return printJson(sessions);
  if (sessions.length === 0)
    return print(
      project
        ? `No sessions in ${oneLine(project.root)}. \`dogear sessions --all\` lists every project's.`
        : 'No sessions.',
    );
  const rows = sessions.map((session) => [
    oneLine(shortIdOf(session)),
    session.host,
    ago(session.modifiedAt, Date.now()),
    ...(project ? [] : [oneLine(session.project)]),
  ]);
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => stringWidth(row[column] ?? ''))) + 2) ?? [];
  const used = widths.reduce((sum, width) => sum + width, 0);
  const lines = sessions.map(({ live, request }, index) => {
    const cells = rows[index]?.map((cell, column) => padded(cell, widths[column] ?? 0)).join('') ?? '';
    return `${live ? paint('green', cells) : cells}${fitted(request ?? '', used)}`.trimEnd();
  });
  print(lines.join('\n'));
}

export function registerSessions(program: Command): void {
  program
    .command('sessions')
    .description("list this project's sessions, the newest first")
    .option('--all', 'list those of every project')
    .option('--json', 'print JSON')
    .addHelpText('after', examples('dogear sessions', 'dogear sessions --all --json'))
    .action(showSessions);
}

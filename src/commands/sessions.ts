import type { Command } from 'commander';
import stringWidth from 'fast-string-width';
import { sessionOverviews } from '../session/overview.ts';
import { shortIdOf } from '../session/session.ts';
import { fitted, padded } from '../terminal/layout.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { ago } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { examples } from './options.ts';
import { commandContext, withProgress } from './run.ts';

async function showSessions(options: { all?: boolean; json?: boolean }): Promise<void> {
  const context = await commandContext();
  const project = options.all ? undefined : context.project;
  const sessions = await withProgress((progress) => sessionOverviews(context, project, progress));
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
    ago(session.modifiedAt, context.clock.now()),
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

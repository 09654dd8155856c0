import type { Command } from 'commander';
import { sessionOverviews } from '../session/overview.ts';
import { print, printJson, say } from '../terminal/print.ts';
import { oneLine } from '../text/printable.ts';
import { examples } from './options.ts';
import { commandContext, withProgress } from './run.ts';
import { sessionLines } from './sessions-view.ts';

async function showSessions(options: { all?: boolean; json?: boolean }): Promise<void> {
  const context = await commandContext();
  const project = options.all ? undefined : context.project;
  const sessions = await withProgress((progress) => sessionOverviews(context, project, progress));
  if (options.json) return printJson(sessions);
  if (sessions.length === 0)
    return say(
      project
        ? `No sessions in ${oneLine(project.root)}. \`dogear sessions --all\` lists every project's.`
        : 'No sessions.',
    );
  print(sessionLines(sessions, project?.root, context.clock).join('\n'));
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

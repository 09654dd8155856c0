import type { Command } from 'commander';
import { projectAt } from '../disk/project.ts';
import { chooseSession, nameOfSession } from '../session/choose.ts';
import { notesSituation } from '../session/notes-situation.ts';
import { startRun } from '../session/session.ts';
import { statusOf } from '../session/status.ts';
import { survey } from '../session/survey.ts';
import { notesFor, readNotes } from '../store/notes.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { examples } from './examples.ts';
import { openChoice, type QueryOptions, withSelection } from './selection.ts';
import { statusLines } from './status-view.ts';

async function showStatus(options: QueryOptions): Promise<void> {
  const choice = await chooseSession(options);
  const opened = choice && (await openChoice(choice, options));
  const project = choice?.session.project ?? projectAt(process.cwd());
  const run = opened?.run ?? (await startRun(project));
  const situation = opened
    ? await survey(opened.loaded, run)
    : notesSituation(project.root, notesFor(readNotes(project.id, run.problems), undefined), undefined, run);
  const status = statusOf(situation, project, choice?.session, run);
  if (options.json) printJson(status);
  else print(...statusLines(status, situation, choice ? nameOfSession(choice.session) : 'No agent session'));
  if (choice?.rivals.length)
    remark(`Also live: ${choice.rivals.map(nameOfSession).join(', ')}. Choose with --session ID.`);
}

export function registerStatus(program: Command): void {
  withSelection(program.command('status'))
    .description('show where the task stands, and whether the hooks are working')
    .addHelpText('after', examples('dogear status', 'dogear status --session 4be91c2a --json'))
    .action(showStatus);
}

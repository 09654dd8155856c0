import { type Command, Option } from 'commander';
import { projectAt } from '../disk/project.ts';
import { chooseOneSession } from '../session/choose.ts';
import { listSessions } from '../session/list.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { progressLine } from '../terminal/progress.ts';
import { examples } from './examples.ts';
import { type QueryOptions, withSelection } from './selection.ts';

async function showAudit(options: QueryOptions & { all?: boolean }): Promise<void> {
  const [{ audit }, { auditLines }] = await Promise.all([import('../audit/audit.ts'), import('../audit/view.ts')]);
  const named = (options.session ?? options.transcript) === undefined ? undefined : await chooseOneSession(options);
  const project = options.all ? undefined : (named?.project ?? projectAt(process.cwd()));
  const sessions = named ? [named] : [...(await listSessions(project))];
  const progress = progressLine('Replaying sessions', (done, total) => `${done} of ${total}`);
  const result = await audit(sessions, project?.id, progress.update);
  progress.end();
  for (const problem of result.problems) remark(`dogear: ${problem}`);
  if (options.json) return printJson(result);
  print(...auditLines(result));
  if (!options.all && result.readable.compactions + result.unreadable.compactions === 0)
    remark('`dogear audit --all` looks in every project.');
}

export function registerAudit(program: Command): void {
  withSelection(program.command('audit'))
    .description("replay your past compactions, and compare the host's summaries with the brief")
    .addOption(new Option('--all', 'replay the sessions of every project').conflicts(['session', 'transcript']))
    .addHelpText('after', '\nNeeds no hook, and writes nothing.')
    .addHelpText(
      'after',
      examples('dogear audit', 'dogear audit --all', 'dogear audit --transcript session.jsonl --json'),
    )
    .action(showAudit);
}

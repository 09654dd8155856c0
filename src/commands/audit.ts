import { type Command, Option } from 'commander';
import { audit } from '../audit/audit.ts';
import { requireOneSession } from '../session/choose.ts';
import { findSessions } from '../session/find.ts';
import { printJson, remark, say } from '../terminal/print.ts';
import { progressLine } from '../terminal/progress.ts';
import { auditLines } from './audit-view.ts';
import type { QueryOptions } from './options.ts';
import { examples, withSelection } from './options.ts';
import { commandContext } from './run.ts';

async function showAudit(options: QueryOptions & { all?: boolean; facts?: boolean }): Promise<void> {
  const context = await commandContext();
  const named =
    (options.session ?? options.transcript) === undefined ? undefined : await requireOneSession(options, context);
  const project = options.all ? undefined : (named?.project ?? context.project);
  const sessions = named ? [named] : [...(await findSessions(context, project))];
  const progress = progressLine('Replaying sessions', (done, total) => `${done} of ${total}`);
  const result = await audit(
    sessions,
    { projectId: project?.id, withFacts: options.facts, onProgress: progress.update },
    context,
  );
  progress.end();
  for (const problem of result.problems) remark(`dogear: ${problem}`);
  if (options.json) return printJson(result);
  say(auditLines(result, context.clock).join('\n'));
  if (!options.all && result.readable.compactions + result.unreadable.compactions === 0)
    remark('`dogear audit --all` looks in every project.');
}

export function registerAudit(program: Command): void {
  withSelection(program.command('audit'))
    .description("replay your past compactions, and compare the host's summaries with the brief")
    .addOption(new Option('--all', 'replay the sessions of every project').conflicts(['session', 'transcript']))
    .option('--facts', 'list what each summary lost and the brief would have supplied, with its bytes')
    .addHelpText('after', '\nNeeds no hook, and writes nothing.')
    .addHelpText(
      'after',
      examples(
        'dogear audit',
        'dogear audit --facts',
        'dogear audit --all',
        'dogear audit --transcript session.jsonl --json',
      ),
    )
    .action(showAudit);
}

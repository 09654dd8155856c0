import type { Command } from 'commander';
import { projectAt } from '../disk/project.ts';
import { MOST_HANDOFF_HOURS } from '../notes/relay/format.ts';
import { backlogOf, carryOut } from '../session/carry-out.ts';
import { chooseOneSession, nameOfSession } from '../session/choose.ts';
import { saveSession } from '../session/save.ts';
import { labelOf, startRun } from '../session/session.ts';
import { leaveHandoff, takeHandoff } from '../store/handoffs.ts';
import { print, printJson } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { examples } from './examples.ts';
import { printReceipt } from './receipt.ts';
import { openChoice, type QueryOptions, remarkOnProblems, wholeNumber, withSelection } from './selection.ts';

const DEFAULT_HOURS = 12;

async function cancel(options: QueryOptions): Promise<void> {
  const here = projectAt(process.cwd());
  let taken = false;
  const receipt = await carryOut(await backlogOf(here, await startRun(here)), { action: 'cancelHandoff' }, () => {
    taken = takeHandoff(here.id);
  });
  const cancelled = taken || receipt !== undefined;
  if (options.json) printJson({ cancelled });
  else print(cancelled ? 'The handoff is cancelled.' : 'No handoff was waiting.');
  printReceipt(receipt, options);
}

async function handoff(options: QueryOptions & { cancel?: boolean; hours: number }): Promise<void> {
  if (options.cancel) return cancel(options);
  const session = await chooseOneSession(options);
  // With the record saved, the handoff works even if the host removes the transcript.
  const { loaded, run } = await openChoice({ session, guessed: false, rivals: [] }, { transcript: session.transcript });
  await saveSession(loaded, { ...run, problems: [] });
  const { hours } = options;
  const at = Date.now();
  const left = { at, expiresAt: at + hours * 3_600_000, from: labelOf(session) };
  const change = { action: 'handoff', sessionId: session.id, hours } as const;
  const receipt = await carryOut(await backlogOf(session.project, run), change, () => leaveHandoff(left));
  remarkOnProblems(run);
  if (options.json) printJson(left);
  else
    print(
      `The next new session in ${oneLine(session.project.mainRoot)}, on any host, starts with the brief of ${oneLine(nameOfSession(session))}.`,
      `The handoff expires in ${count(hours, 'hour')}. \`dogear handoff --cancel\` takes it back.`,
    );
  printReceipt(receipt, options);
}

export function registerHandoff(program: Command): void {
  withSelection(program.command('handoff'))
    .description("start this project's next new session with this one's brief")
    .option('--hours <count>', 'how long it waits', wholeNumber(1, MOST_HANDOFF_HOURS), DEFAULT_HOURS)
    .option('--cancel', 'take back the handoff that is waiting')
    .addHelpText(
      'after',
      examples('dogear handoff', 'dogear handoff --session 4be91c2a --hours 48', 'dogear handoff --cancel'),
    )
    .action(handoff);
}

import type { Command } from 'commander';
import { chooseOneSession, nameOfSession } from '../session/choose.ts';
import { saveSession } from '../session/save.ts';
import { labelOf } from '../session/session.ts';
import { leaveHandoff, takeHandoff } from '../store/handoffs.ts';
import { print, printJson } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { projectAt } from '../workspace/project.ts';
import { examples } from './examples.ts';
import { openChoice, type QueryOptions, remarkOnProblems, wholeNumber, withSelection } from './selection.ts';

const DEFAULT_HOURS = 12;
const MOST_HOURS = 24 * 14;

async function handoff(options: QueryOptions & { cancel?: boolean; hours: number }): Promise<void> {
  const here = projectAt(process.cwd());
  if (options.cancel) {
    const cancelled = takeHandoff(here.id);
    return options.json
      ? printJson({ cancelled })
      : print(cancelled ? 'The handoff is cancelled.' : 'No handoff was waiting.');
  }
  const session = await chooseOneSession(options);
  // With the record saved, the handoff works even if the host removes the transcript.
  const { loaded, run } = await openChoice({ session, guessed: false, rivals: [] }, { transcript: session.transcript });
  await saveSession(loaded, run);
  const at = Date.now();
  const left = { at, expiresAt: at + options.hours * 3_600_000, from: labelOf(session) };
  leaveHandoff(left);
  remarkOnProblems(run);
  if (options.json) return printJson(left);
  print(
    `The next new session in ${oneLine(session.project.mainRoot)}, on any host, starts with the brief of ${oneLine(nameOfSession(session))}.`,
    `The handoff expires in ${count(options.hours, 'hour')}. \`dogear handoff --cancel\` takes it back.`,
  );
}

export function registerHandoff(program: Command): void {
  withSelection(program.command('handoff'))
    .description("start this project's next new session with this one's brief")
    .option('--hours <count>', 'how long it waits', wholeNumber(1, MOST_HOURS), DEFAULT_HOURS)
    .option('--cancel', 'take back the handoff that is waiting')
    .addHelpText(
      'after',
      examples('dogear handoff', 'dogear handoff --session 4be91c2a --hours 48', 'dogear handoff --cancel'),
    )
    .action(handoff);
}

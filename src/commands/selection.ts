// What the commands that read a session share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Choice, chooseSession, nameOfSession, noSession, type Selection } from '../session/choose.ts';
import { type Loaded, type LoadOptions, loadSession } from '../session/load.ts';
import { saveSession } from '../session/save.ts';
import { type Run, startRun } from '../session/session.ts';
import { remark } from '../terminal/print.ts';
import { readingProgress } from '../terminal/progress.ts';

export interface QueryOptions extends Selection {
  json?: boolean;
}

interface Opened {
  loaded: Loaded;
  run: Run;
}

export function withSelection(command: Command): Command {
  return command
    .addOption(new Option('--session <id>', "a session's id, or its start or end").conflicts('transcript'))
    .option('--transcript <file>', 'read this transcript, of any host')
    .option('--json', 'print JSON');
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ' up'}.`,
    );
  };
}

export async function openChoice(
  { session }: Choice,
  selection: Selection,
  options: LoadOptions = {},
): Promise<Opened> {
  const run = await startRun(session.project);
  const progress = readingProgress();
  const loaded = await loadSession(session, run, { ...options, onProgress: progress.update });
  progress.end();
  // A transcript named by hand may be anyone's. An agent's sandbox may forbid the write, and the answer stands without it.
  if (!selection.transcript && !options.whole && !options.observe) await saveSession(loaded, { ...run, problems: [] });
  return { loaded, run };
}

export function nameChoice({ session, guessed, rivals }: Choice): void {
  const others = rivals.length ? ` Also live: ${rivals.map(nameOfSession).join(', ')}. Choose with --session ID.` : '';
  if (guessed) remark(`From ${nameOfSession(session)}, the most recent here.${others}`);
}

export async function openSession(selection: Selection, options?: LoadOptions): Promise<Opened> {
  const choice = await chooseSession(selection);
  if (!choice) throw noSession();
  nameChoice(choice);
  return openChoice(choice, selection, options);
}

export function remarkOnProblems({ problems }: Run): void {
  for (const problem of new Set(problems)) remark(`dogear: ${problem}`);
}

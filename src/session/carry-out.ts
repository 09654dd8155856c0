// How a command that writes gets its way from inside a sandbox.
import { randomBytes } from 'node:crypto';
import type { Project } from '../disk/project.ts';
import { codeOf } from '../failure.ts';
import { type Change, dogearRunsIn, receiptLine } from '../notes/relay/format.ts';
import { storeIsReadOnly } from '../store/read-only.ts';
import { callingHosts, chooseSession } from './choose.ts';
import { sessionOf } from './list.ts';
import { type Loaded, loadSession } from './load.ts';
import { mayHoldReceipts, recentHolders } from './receipt-holders.ts';
import { takeReceipts } from './receipts.ts';
import { keyOf, type Run, type Session } from './session.ts';

const REFUSALS = new Set<unknown>(['EROFS', 'EACCES', 'EPERM']);

export interface Backlog {
  run: Run;
  /** The session of the agent that runs this command, if it is one of this project. */
  caller?: Session;
  /** The sessions whose receipts may not all be taken. */
  holders: Loaded[];
}

/** A transcript's faults are for the commands that show it to report. */
function loadQuietly(session: Session, run: Run): Promise<Loaded> {
  return loadSession(session, { ...run, problems: [] });
}

export async function backlogOf(project: Project, run: Run): Promise<Backlog> {
  const choice = callingHosts().length ? await chooseSession({}) : undefined;
  const caller = choice?.rivals.length === 0 && choice.session.project.id === project.id ? choice.session : undefined;
  const others = recentHolders(project.id)
    .flatMap((label) => sessionOf(label) ?? [])
    .filter((session) => !caller || keyOf(session) !== keyOf(caller));
  const sessions = caller && (await mayHoldReceipts(caller)) ? [...others, caller] : others;
  return { run, caller, holders: await Promise.all(sessions.map((session) => loadQuietly(session, run))) };
}

/** Makes a change, after any that were asked for before it. If an agent may not, returns the receipt to print. */
export async function carryOut(
  { run, caller, holders }: Backlog,
  change: Change,
  write: () => void,
): Promise<string | undefined> {
  try {
    for (const holder of holders) await takeReceipts(holder, run);
    write();
    return undefined;
  } catch (error) {
    // Node reports a read-only disk as ENOENT when it makes folders, so the store is asked as well.
    if (!caller || !(REFUSALS.has(codeOf(error instanceof Error && error.cause)) || storeIsReadOnly())) throw error;
    return receiptFor(caller, change);
  }
}

export function receiptFor(caller: Session, change: Change): string {
  return receiptLine({ id: randomBytes(6).toString('hex'), at: Date.now(), from: keyOf(caller), change });
}

/** In `dogear task add X && dogear task start X`, the first receipt is logged only when the whole line has ended. */
export async function isAddingTask(caller: Session, run: Run): Promise<boolean> {
  const { record } = await loadQuietly(caller, run);
  return record.conversations
    .flatMap(({ open }) => open.flatMap((call) => (call.kind === 'command' ? dogearRunsIn(call) : [])))
    .some(([name, verb]) => name === 'task' && verb === 'add');
}

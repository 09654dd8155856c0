// A call becomes entries when it ends, or when a brief is asked for before it has.

import type { Redact } from '../secrets/redact.ts';
import { branchShown } from '../shell/branch.ts';
import type { Action, CallResult, ExtraCommands, Identity, LineRange } from '../shell/effects.ts';
import { followCommand } from '../shell/read-command.ts';
import { readMcpCall } from '../shell/read-mcp.ts';
import { conclusionEntries } from './conclusions.ts';
import type { Entry, EntryOf, FileEntry, Stamp } from './entry.ts';
import { learnFromCommand, learnFromMcp } from './learning/learn.ts';
import type { Conversation, OpenCall } from './record.ts';
import { keptCommand, keptLine } from './wording.ts';

const MOST_PATHS = 50;

export interface FoldSettings {
  redact: Redact;
  commands: ExtraCommands;
}

/** An entry, and for a file the whole text that the agent saw, which is never stored in the record. */
export interface NewEntry {
  entry: Entry;
  seenText?: string;
  /** It tells of the time when its call began, and belongs among the entries of that time. */
  backdated?: boolean;
}

type Touch = {
  path: string;
  range?: LineRange;
  text?: string;
  change?: EntryOf<'write'>['change'];
  startedAt?: number;
};

export function newFileEntry({ path, range, text, change, startedAt }: Touch, stamp: Stamp, redact: Redact): NewEntry {
  // A range from the top that came back short has shown the whole file.
  const whole = !range || (range[0] === 1 && text !== undefined && text.split('\n').length < range[1]);
  const entry: FileEntry = change
    ? { kind: 'write', ...stamp, path: redact(path), change, range, startedAt }
    : { kind: 'read', ...stamp, path: redact(path), range: whole ? undefined : range };
  return { entry, seenText: change || whole ? text : undefined };
}

function maybeLine(text: string | undefined, redact: Redact): string | undefined {
  return text ? keptLine(text, redact) : undefined;
}

/** An identity as the record keeps it, and so as it must be compared. */
export function keptIdentity({ act, name, namedBy, scope, folder }: Identity, redact: Redact): Identity {
  return {
    act: keptLine(act, redact),
    name: maybeLine(name, redact),
    namedBy,
    scope: maybeLine(scope, redact),
    folder: folder && redact(folder),
  };
}

function actionEntry(
  action: Action,
  call: OpenCall,
  result: CallResult | undefined,
  stamp: Stamp,
  redact: Redact,
): Entry {
  return {
    kind: 'action',
    ...stamp,
    callId: call.callId,
    action: action.action,
    command: keptCommand(action.command, redact),
    outcome: action.outcome,
    receipt: maybeLine(action.receipt, redact),
    title: maybeLine(action.title, redact),
    verb: maybeLine(action.verb, redact),
    repository: maybeLine(action.repository, redact),
    folder: action.folder && redact(action.folder),
    computedFolder: maybeLine(action.computedFolder, redact),
    detail: maybeLine(action.detail, redact),
    identity: action.identity && { ...keptIdentity(action.identity, redact), at: call.at },
    refs: action.refs?.slice(0, MOST_PATHS).map(redact),
    manifest: action.manifest && redact(action.manifest),
    startedAt: result && /^(?:commit|push|merge)$/.test(action.action) ? call.at : undefined,
    cutShort: result?.cutShort || undefined,
    skipped: action.skipped,
    byUser: (call.kind === 'command' && call.byUser) || undefined,
  };
}

type OpenCommand = Extract<OpenCall, { kind: 'command' }>;

function commandLabel({ line }: OpenCommand, redact: Redact): string {
  const lines = line.split('\n', 8).filter((text) => text.trim() !== '' && !text.trimStart().startsWith('#'));
  return keptCommand(lines.length > 1 ? `${lines[0]} …` : (lines[0] ?? ''), redact);
}

export function commandEntry(
  call: OpenCommand,
  end: Pick<EntryOf<'command'>, 'ending' | 'exitCode'>,
  stamp: Stamp,
  redact: Redact,
): Entry {
  return { kind: 'command', ...stamp, callId: call.callId, command: commandLabel(call, redact), ...end };
}

function commandEntries(
  call: OpenCommand,
  result: CallResult | undefined,
  stamp: Stamp,
  settings: FoldSettings,
  conversation?: Conversation,
): NewEntry[] {
  const { redact } = settings;
  const { effects, course } = followCommand(call, result, settings.commands);
  const learned =
    conversation && result && course
      ? learnFromCommand(conversation, call, result, { effects, course }, stamp, redact)
      : [];
  const ending = result ? (result.cutShort ? 'stopped' : 'exited') : 'unseen';
  const entries: Entry[] = [];
  const isHome = course && result && redact(call.folder) === conversation?.folder;
  const branch = effects.branch ?? (isHome ? branchShown(course.steps, call.folder, result.output) : undefined);
  if (branch) entries.push({ kind: 'place', ...stamp, folder: redact(call.folder), branch: redact(branch) });
  const switchesAfter = (checks: number): Entry[] =>
    (effects.switches ?? [])
      .filter(({ checksBefore }) => checksBefore === checks)
      .map(({ folder, to }) => ({
        kind: 'switch',
        ...stamp,
        at: call.background ? call.at : stamp.at,
        folder: redact(folder),
        to: keptLine(to, redact),
      }));
  for (const [index, check] of effects.checks.entries()) {
    entries.push(...switchesAfter(index));
    const laterEdits = check.laterEdits?.filter((path) => effects.writes.some((write) => write.path === path));
    entries.push({
      kind: 'check',
      ...stamp,
      // A check in the background saw the files as they were when it began.
      at: call.background ? call.at : stamp.at,
      callId: call.callId,
      check: check.check,
      command: keptCommand(check.command, redact),
      folder: redact(check.folder),
      outcome: check.outcome,
      detail: maybeLine(check.detail, redact),
      counts: check.counts,
      script: check.script && keptCommand(check.script, redact),
      beforeEdits:
        (check.outcome === 'failed' &&
          !check.unstarted &&
          conversation?.learning?.edited === false &&
          !learned.some(({ kind }) => kind === 'lesson')) ||
        undefined,
      cutShort: result?.cutShort || undefined,
      stashed: check.stashed,
      swapped: check.swapped,
      unstarted: check.unstarted,
      computedFolder: maybeLine(check.computedFolder, redact),
      seenThrough: check.seenThrough,
      hiddenBy: check.hiddenBy,
      laterEdits: laterEdits?.length ? laterEdits.slice(0, MOST_PATHS).map(redact) : undefined,
      startedAt: check.laterRewrite ? call.at : undefined,
    });
  }
  entries.push(...switchesAfter(effects.checks.length));
  if (effects.reset) entries.push({ kind: 'reset', ...stamp, ...effects.reset });
  entries.push(...effects.actions.map((action) => actionEntry(action, call, result, stamp, redact)));
  const files = [
    ...effects.reads.map((read) => (result?.truncated ? { ...read, text: undefined } : read)),
    ...effects.writes.map((write) => ({ ...write, startedAt: call.at })),
  ].map((touch) => newFileEntry(touch, stamp, redact));
  const undos = (when: 'early' | 'late'): Entry[] =>
    (effects.undos ?? [])
      .filter(({ early }) => early === (when === 'early'))
      .map(({ how, folder, targets, untracked, borrowed }) => ({
        kind: 'undo',
        ...stamp,
        how,
        folder: redact(folder),
        targets: targets.slice(0, MOST_PATHS).map(redact),
        untracked,
        borrowed,
      }));
  const before = [commandEntry(call, { ending, exitCode: result?.exitCode }, stamp, redact), ...undos('early')];
  const after = [...entries, ...undos('late'), ...learned];
  return [
    ...before.map((entry) => ({ entry })),
    ...files,
    ...after.map((entry) => ({ entry, backdated: entry.at < stamp.at })),
  ];
}

/** `result` is undefined when none was seen. With one, the `conversation` learns from the call. */
export function callEntries(
  call: OpenCall,
  result: CallResult | undefined,
  stamp: Stamp,
  settings: FoldSettings,
  conversation?: Conversation,
): NewEntry[] {
  const { redact } = settings;
  switch (call.kind) {
    case 'command':
      return commandEntries(call, result, stamp, settings, conversation);
    case 'mcp':
      return [
        ...readMcpCall(call, result).map((action) => actionEntry(action, call, result, stamp, redact)),
        ...(conversation && result ? learnFromMcp(conversation, call, result, stamp, redact) : []),
      ].map((entry) => ({ entry }));
    case 'subagent': {
      // A schedule that ends was deleted or ran out, which is neither work done nor work left.
      if (call.role === 'schedule') return [];
      const outcome = !result || result.cutShort ? 'unknown' : result.exitCode ? 'failed' : 'ok';
      const purpose = keptLine(call.purpose, redact);
      const report = maybeLine(result?.output, redact);
      return [
        ...conclusionEntries('subagent', (outcome === 'ok' && result?.output) || '', stamp, redact, purpose),
        { entry: { kind: 'subagent', ...stamp, callId: call.callId, purpose, outcome, report } },
      ];
    }
  }
}

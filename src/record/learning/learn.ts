// What calls teach beyond what they did: how things are run here, what they returned, and where the work is.
import type { Redact } from '../../secrets/redact.ts';
import { rewritesFiles } from '../../shell/checks/check.ts';
import type { CallResult, Course, Effects } from '../../shell/effects.ts';
import { gistOf, mayHaveFailed, spelling } from '../../shell/lessons/attempts.ts';
import { topicOf, topicOfMcp, treesIn } from '../../shell/lessons/places.ts';
import { installOf, isInline, isPlain, ownScriptOf, preparesShell } from '../../shell/lessons/programs.ts';
import { asksForSecrets } from '../../shell/lessons/values.ts';
import { isRehearsal } from '../../shell/syntax/command-table.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { checksumOf } from '../../text/checksum.ts';
import { lastOfEach } from '../../text/groups.ts';
import { pathWithin } from '../../text/paths.ts';
import type { Entry, Stamp } from '../entry.ts';
import type { SessionEvent } from '../events.ts';
import type { Conversation, OpenCall } from '../record.ts';
import { keptCommand, keptLine } from '../wording.ts';
import { blankLearning, countUse, type Learning } from './memory.ts';
import { rewriteEntries } from './rewrites.ts';
import { Setbacks } from './setbacks.ts';
import { notePrinted, topicUsed, valuesUsed } from './values.ts';

const FEWEST_RUNS = 3;
const MOST_PRINTERS = 2;
const MOST_TREES = 12;
/** Options without which a check would run something else, or not at all. */
const SETS_UP = /^(?:-tags|--features|--config|--settings|--profile|--project|--env-file)\b/;
const SCRATCH = /^\/(?:private\/)?(?:tmp|var)\/|\/Temp\//;

/** A subagent's lessons end with it. */
export function learningOf(conversation: Conversation): Learning | undefined {
  if (conversation.agentId === undefined) conversation.learning ??= blankLearning();
  return conversation.learning;
}

/** The same for the runs of one script, or of one program with the same variables and options. */
function routineKeyOf(step: Step, { steps, checks, actions }: Course): string | undefined {
  if (
    step.captured ||
    step.unexpanded.has(step.path) ||
    isPlain(step) ||
    isInline(step) ||
    isRehearsal(step) ||
    installOf(step) ||
    step.program === 'git' ||
    actions.includes(step)
  )
    return undefined;
  const setup = [
    ...steps
      .slice(0, steps.indexOf(step))
      .filter(preparesShell)
      .map(({ args }) => args.join(' ')),
    ...step.environment.map((setting) => setting.replace(/=.*/s, '')),
    ...(checks.has(step) ? step.args.filter((word) => SETS_UP.test(word)) : []),
  ];
  const script = ownScriptOf(step);
  if (script && SCRATCH.test(script)) return undefined;
  const subject = setup.length ? (script ?? step.args[0]) : !checks.has(step) && script;
  return subject ? checksumOf([step.program, subject, ...setup].join(' ')) : undefined;
}

function routineEntries(learning: Learning, course: Course, stamp: Stamp, redact: Redact): Entry[] {
  const keyed = course.steps.map((step) => ({ step, key: routineKeyOf(step, course) }));
  // The rounds of one loop are no habit.
  return lastOfEach(keyed, ({ key = '' }) => key).flatMap(({ step, key }): Entry[] => {
    const tally = key && countUse(learning.routines, { key, uses: 0 }, learning.calls, FEWEST_RUNS);
    if (!tally) return [];
    const command = keptCommand(spelling(step, course.steps), redact);
    const script = ownScriptOf(step);
    return [
      {
        kind: 'routine',
        ...stamp,
        key,
        command,
        script: script && keptLine(script, redact),
        folder: redact(step.folder),
        uses: tally.uses,
      },
    ];
  });
}

function treeEntries(
  learning: Learning,
  course: Course,
  result: CallResult,
  home: string,
  stamp: Stamp,
  redact: Redact,
): Entry[] {
  return treesIn(course, result).flatMap(({ how, ...seen }): Entry[] => {
    if (how === 'used' && seen.folder === home) return [];
    const path = redact(seen.folder);
    if (how === 'removed') {
      const gone = learning.trees.filter(({ folder }) => pathWithin(path, `${folder}/`) !== undefined);
      learning.trees = learning.trees.filter((tree) => !gone.includes(tree));
      return gone.map((tree) => ({ kind: 'tree', ...stamp, ...tree, removed: true }));
    }
    const holds = (folder: string): boolean => pathWithin(folder, `${path}/`) !== undefined;
    const [known] = learning.trees
      .filter(({ folder }) => (how === 'used' ? holds(folder) : folder === path))
      .sort((a, b) => b.folder.length - a.folder.length);
    if (!known && how === 'used' && holds(home) && !/worktrees?\//.test(path.slice(home.length))) return [];
    const branch = seen.branch === undefined ? known?.branch : keptLine(seen.branch, redact) || undefined;
    if (known && known.branch === branch) return [];
    const tree = { folder: known?.folder ?? path, branch };
    learning.trees = [...learning.trees.filter((other) => other !== known), tree].slice(-MOST_TREES);
    return [{ kind: 'tree', ...stamp, ...tree }];
  });
}

/** Whether the line may have changed the code, by writing a file or otherwise. */
function mayEdit({ writes, undos }: Effects, { steps, checks }: Course): boolean {
  const isScript = (step: Step): boolean =>
    isInline(step) || (!checks.has(step) && !isPlain(step) && ownScriptOf(step) !== undefined);
  const addsPackages = (step: Step): boolean =>
    installOf(step) !== undefined && step.args.filter((word) => !word.startsWith('-')).length > 1;
  return (
    writes.length > 0 ||
    Boolean(undos?.length) ||
    steps.some((step) => rewritesFiles(step) || isScript(step) || addsPackages(step))
  );
}

export function learnFromCommand(
  conversation: Conversation,
  { callId, line }: Extract<OpenCall, { kind: 'command' }>,
  result: CallResult,
  { effects, course }: { effects: Effects; course: Course },
  stamp: Stamp,
  redact: Redact,
): Entry[] {
  const learning = learningOf(conversation);
  if (!learning) return [];
  learning.calls++;
  learning.edited ||= mayEdit(effects, course);
  const entries: Entry[] = [];
  const setbacks = new Setbacks(learning, stamp, redact, entries);
  for (const { path } of effects.writes) setbacks.afterEdit(path);
  setbacks.afterCommand(course, result, callId);
  entries.push(
    ...treeEntries(learning, course, result, conversation.folder, stamp, redact),
    ...rewriteEntries(learning, course.steps, effects.actions, result.output, stamp, redact),
  );

  const tools = course.steps.filter((step) => !isPlain(step) && step.program !== 'git' && !isInline(step));
  if (tools.length === 0 || result.cutShort || mayHaveFailed(course.steps, result)) return entries;
  const topics = lastOfEach(
    tools.flatMap((step) => topicOf(step) ?? []),
    ({ number }) => number,
  );
  // A sentence is a message or a title, which may mention anything.
  const operands = tools.flatMap(({ args }) =>
    args.filter((word) => !/\s/.test(word) && !topics.some(({ number }) => word === number)),
  );
  entries.push(
    ...routineEntries(learning, course, stamp, redact),
    ...topics.flatMap((topic) => topicUsed(learning, topic, stamp, redact)),
    ...valuesUsed(learning, operands.join(' '), false, stamp, redact),
  );
  const printers = course.steps.filter(
    (step) => !step.pipedFrom && !step.captured && !course.checks.has(step) && tools.includes(step),
  );
  if (
    printers.length > 0 &&
    printers.length <= MOST_PRINTERS &&
    !asksForSecrets(printers.flatMap(({ args }) => args.filter((word) => !/\s/.test(word))).join(' ')) &&
    !effects.reads.length &&
    !course.checks.size &&
    !printers.some(installOf)
  ) {
    const command = (): string => keptCommand([...new Set(printers.map(gistOf))].join('; '), redact);
    notePrinted(learning, result.output, `${line} ${conversation.folder}`, command, stamp.at);
  }
  return entries;
}

export function learnFromMcp(
  conversation: Conversation,
  { callId, server, tool, input }: Extract<OpenCall, { kind: 'mcp' }>,
  result: CallResult,
  stamp: Stamp,
  redact: Redact,
): Entry[] {
  const learning = learningOf(conversation);
  if (!learning) return [];
  learning.calls++;
  const entries: Entry[] = [];
  const name = keptLine(`${server} ${tool}`, redact);
  new Setbacks(learning, stamp, redact, entries).afterTool(name, result, callId);
  if (result.exitCode || result.cutShort) return entries;
  const topic = topicOfMcp(input);
  const fields = Object.entries(input).filter(([, field]) => typeof field !== 'object' && String(field).length <= 200);
  const operands = fields.filter(([, field]) => !/\s/.test(String(field)) && String(field) !== topic?.number);
  entries.push(
    ...(topic ? topicUsed(learning, topic, stamp, redact) : []),
    ...valuesUsed(learning, operands.map(([field, value]) => `${field}=${value}`).join('\n'), false, stamp, redact),
  );
  const title = fields.find(([field]) => /^(?:title|name|summary|query)$/.test(field))?.[1];
  const command = (): string => keptLine(title ? `${name} '${title}'` : name, redact);
  notePrinted(learning, result.output, JSON.stringify(input), command, stamp.at);
  return entries;
}

/** From the events that end no command and no MCP call. */
export function learnFromEvent(event: SessionEvent, conversation: Conversation, stamp: Stamp, redact: Redact): Entry[] {
  const learning = learningOf(conversation);
  if (!learning) return [];
  if (event.kind === 'reply') return valuesUsed(learning, event.text, true, stamp, redact);
  const entries: Entry[] = [];
  if (event.kind === 'write') {
    learning.edited = true;
    new Setbacks(learning, stamp, redact, entries).afterEdit(event.path);
  } else if (
    event.kind === 'result' &&
    event.tool &&
    !conversation.open.some(({ callId }) => callId === event.callId)
  ) {
    new Setbacks(learning, stamp, redact, entries).afterTool(keptLine(event.tool, redact), event, event.callId);
  }
  return entries;
}

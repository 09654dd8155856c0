import { wordSet } from '../../text/word-set.ts';
import type { CallResult, Outcome } from '../effects.ts';
import { gitWords } from '../syntax/scripts.ts';
import { type CommandLine, type Flow, type Step, sends } from '../syntax/step.ts';
import type { Output } from './output.ts';
import { type Fact, type Fate, trace } from './trace.ts';

/** What the output says about one step. */
export type Reading =
  /** It ran, and left proof of its success. */
  | 'done'
  /** It ran and reported success, though it may have hung afterwards. */
  | 'passed'
  /** Had it failed, that would show. It may not have run. */
  | 'clean'
  /** Had it succeeded, that would show. It may not have run. */
  | 'undone'
  | 'failed';

const FACTS: Record<Reading, Omit<Fact, 'step'>> = {
  done: { endings: ['ok'], ran: true },
  passed: { endings: ['ok', 'cut'], ran: true },
  failed: { endings: ['failed', 'cut'], ran: true },
  undone: { endings: ['failed', 'cut'] },
  clean: { endings: ['ok', 'cut'] },
};

const NEVER_FAIL = wordSet('echo printf true : export set unset pwd write-host write-output');
const FILTERS = wordSet('head tail cat tee sort uniq wc cut tr nl select-object out-string out-null');
/** These fail only with a message that starts with their name. */
const COMPLAIN = wordSet(`cd pushd popd cat head tail nl sed cp mv rm mkdir touch tee chmod ln ls sleep source . wc
  set-location push-location pop-location get-content set-content add-content out-file remove-item copy-item move-item new-item`);
const PLAIN_GIT = wordSet('add status log show rm mv checkout switch restore fetch branch');
/** How git starts an error, in each of its languages. */
export const GIT_COMPLAINT =
  /^(?:fatal|error|hint|erreur|fehler|fel|hata|kesalahan|onulmaz|schwerwiegend|ödesdigert|грешка|фатална грешка|致命錯誤|致命错误|錯誤|错误) ?[:：]/im;
const PULL_FAILED =
  /^(?:CONFLICT \(|error: cannot pull|There is no tracking information|fatal: (?:Not possible to fast-forward|Need to specify how|couldn't find remote ref))|overwritten by merge/m;

export function settle(
  { steps, flow }: CommandLine,
  result: CallResult,
  output: Output,
  readings: Map<Step, Reading>,
): Map<Step, Fate> {
  const { exitCode, cutShort } = result;
  const statuses = new Map(output.statuses);
  const passedOn = exitSource(flow);
  if (passedOn && exitCode !== undefined && !cutShort) statuses.set(passedOn, exitCode === 0);
  // The last step's words come first: a test that ran shows that the build before it passed, whatever is printed.
  const read = [...readings]
    .sort(([a], [b]) => steps.indexOf(b) - steps.indexOf(a))
    .map(([step, reading]) => ({ step, ...FACTS[reading] }));
  const echoes = [...output.echoed].map(([step, ran]): Fact => ({ step, ran, endings: ran ? ['ok'] : [] }));
  const facts: (Fact | undefined)[] = [
    { endings: cutShort ? ['cut'] : exitCode === undefined ? ['ok', 'failed'] : [exitCode ? 'failed' : 'ok'] },
    ...steps.map(certainty),
    ...echoes.filter(({ ran }) => ran),
    ...[...output.begun].map(([step, ran]): Fact => ({ step, ran, endings: ran ? ['ok', 'failed', 'cut'] : [] })),
    ...read.filter(({ ran }) => ran),
    ...echoes.filter(({ ran }) => !ran),
    ...steps.map((step) => plainFact(step, output)),
    ...read.filter(({ ran }) => !ran),
  ];
  return trace(
    flow,
    statuses,
    facts.filter((fact) => fact !== undefined),
  );
}

export function outcomeOf(fate: Fate | undefined): Outcome {
  const [ending, other] = fate?.ran ? fate.endings : [];
  return other === undefined && ending && ending !== 'cut' ? ending : 'unknown';
}

/** The flow whose status a final `exit $status` passes on. */
function exitSource(flow: Flow | undefined): Flow | undefined {
  return flow?.type === 'sequence' ? exitSource(flow.parts.at(-1)) : flow?.type === 'exit' ? flow.of : undefined;
}

function certainty(step: Step): Fact | undefined {
  if (step.program === 'false') return { step, endings: ['failed'] };
  const cannotFail =
    NEVER_FAIL.has(step.program) || (step.pipedFrom && FILTERS.has(step.program) && step.program !== 'tee');
  return cannotFail && !sends(step, 'out')?.path ? { step, endings: ['ok'] } : undefined;
}

function plainFact(step: Step, output: Output): Fact | undefined {
  const [verb = ''] = step.program === 'git' ? gitWords(step.args) : [];
  if (verb === 'pull') return PULL_FAILED.test(output.sectionOf(step).text) ? { step, endings: ['failed'] } : undefined;
  const isGit = PLAIN_GIT.has(verb);
  if (!(isGit || !step.program || COMPLAIN.has(step.program) || NEVER_FAIL.has(step.program)) || sends(step, 'error'))
    return undefined;
  const { text } = output.sectionOf(step);
  if (isGit) return GIT_COMPLAINT.test(text) ? undefined : { step, ...FACTS.clean };
  if (complaintsAbout(step, text).length) return { step, endings: ['failed'] };
  return { step, endings: step.program === 'sleep' || step.pipedFrom ? ['ok', 'cut'] : ['ok'] };
}

const SYSTEM_ERROR =
  /^.*(?:no such file|permission denied|is a directory|not a directory|not permitted|read-only file|cannot |can't |no space left|file exists|no matches found).*/gim;

/** The lines in which a plain file tool, or the shell on its behalf, reports a problem with one of its arguments. */
export function complaintsAbout({ program, args, redirections, unexpanded }: Step, text: string): string[] {
  const targets = redirections.flatMap(({ target, path }) => (path ? target : []));
  const names = args.filter((word) => !word.startsWith('-'));
  const lower = text.toLowerCase();
  const maySpeak = lower.includes(`${program}:`) || lower.includes(`${program} :`);
  const own = maySpeak ? text.split('\n').filter((line) => isFrom(program, line)) : [];
  return [
    ...own.filter(
      (line) =>
        unexpanded.size || program === 'sed' || program.includes('-') || names.some((name) => line.includes(name)),
    ),
    ...(targets.length
      ? (text.match(SYSTEM_ERROR) ?? []).filter((line) => targets.some((target) => line.includes(target)))
      : []),
  ];
}

// `cat: x`, `bash: line 1: cd: x`, zsh's `(eval):cd:1: x`, `Get-Content : x`
const SPEAKER = /^(?:\S*sh: ?(?:line )?(?:\d+: )?|\(eval\):|(?:\/usr)?\/bin\/)?([a-z-]+) ?:/i;

function isFrom(program: string, line: string): boolean {
  return SPEAKER.exec(line)?.[1]?.toLowerCase() === program;
}

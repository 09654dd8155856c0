// Follows each failure until it proves to be a lesson, or to be none.
import type { Redact } from '../../secrets/redact.ts';
import type { CallResult, Course } from '../../shell/effects.ts';
import { type Attempt, attemptsOf, gistOf, mayHaveFailed, spelling } from '../../shell/lessons/attempts.ts';
import { formOf, routeShapeOf } from '../../shell/lessons/forms.ts';
import { installOf, isBuiltin, isInline, isPlain, ownScriptOf } from '../../shell/lessons/programs.ts';
import { decisiveLine } from '../../shell/outcome/decisive-line.ts';
import { isRehearsal } from '../../shell/syntax/command-table.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { checksumOf } from '../../text/checksum.ts';
import { nameOf } from '../../text/paths.ts';
import type { Entry, Lesson, Stamp } from '../entry.ts';
import { keptCommand, keptLine } from '../wording.ts';
import type { Learning, Setback } from './memory.ts';
import { correctsSlip, type Retry, remedies, repeats } from './remedies.ts';

const MOST_SETBACKS = 24;
const MOST_WORKED = 150;
/** A success that comes more calls than this after a failure is no longer an answer to it. */
const REMEDY_WITHIN = 12;

/** These answer a question with their exit status. */
const ASKS = /^(?:status|wait|watch|checks|diff|is-active|ping|exists)$/;
const DEFINES_SCRIPTS =
  /^(?:(?:package|composer|deno)\.json|(?:GNU)?makefile|\.?justfile|taskfile\.ya?ml|rakefile|\.?mise\.toml|pyproject\.toml)$/i;
const SHELL_STAND_INS: [tool: RegExp, program: RegExp][] = [
  [/^(?:grep|rg|search_file)/i, /^(?:grep|rg)$/],
  [/^(?:glob|ls|list_dir)/i, /^(?:find|fd|ls)$/],
];

/** The program and its first operands, which stay the same while options are tried. */
function keyOf({ program, args }: Step): string {
  const operands: string[] = [];
  for (const word of args) {
    if (!word.startsWith('-')) operands.push(word.slice(0, 100));
    else if (operands.length >= 2) break;
  }
  return checksumOf([program, ...operands.slice(0, 4)].join(' '));
}

function isLesson({ lesson: { works, tries, obstacle, culprit = '', check, tool } }: Setback): boolean {
  if (tool) return tries > 1;
  if (works || obstacle === 'quoting') return true;
  // A failing check is told with the checks, and a path that is wrong once is a slip.
  return (tries > 1 && !check) || ((obstacle === 'program' || obstacle === 'script') && !culprit.includes('/'));
}

/** Adds the entries of one event's lessons to `entries`. */
export class Setbacks {
  constructor(
    private readonly learning: Learning,
    private readonly stamp: Stamp,
    private readonly redact: Redact,
    private readonly entries: Entry[],
  ) {}

  afterCommand(course: Course, result: CallResult, callId: string): void {
    const { learning } = this;
    const steps = course.steps.filter((step) => !isBuiltin(step));
    const hasFailed =
      mayHaveFailed(course.steps, result) || [...course.checks.values()].some(({ outcome }) => outcome === 'failed');
    const concerned = steps.filter(
      (step) => hasFailed || learning.setbacks.some((setback) => this.mayConcern(setback, step)),
    );
    const attempts = concerned.length ? attemptsOf(course, result).filter(({ step }) => concerned.includes(step)) : [];
    for (const attempt of attempts) this.weigh(attempt, course, callId);
    if (result.cutShort) return;
    for (const step of steps) {
      const attempt = attempts.find((own) => own.step === step);
      if (isPlain(step) || isRehearsal(step) || attempt?.ending === 'failed' || (hasFailed && !attempt)) continue;
      for (const setback of learning.setbacks) setback.disturbed ||= setback.call < learning.calls;
      if (installOf(step)) this.afterInstall(step);
      const key = keyOf(step);
      if (attempt?.ending !== 'unknown' && !learning.worked.includes(key) && learning.worked.push(key) > MOST_WORKED)
        learning.worked.shift();
    }
  }

  /** `tool` is one of the host's own, or an MCP server's. */
  afterTool(tool: string, { exitCode, output, cutShort }: CallResult, callId: string): void {
    if (cutShort) return;
    const known = this.learning.setbacks.find(({ program, lesson }) => !program && lesson.key === tool);
    const error = exitCode ? keptLine(decisiveLine(output.slice(0, 400)) ?? '', this.redact) : '';
    if (known && known.lesson.error !== error) this.drop((setback) => setback === known);
    if (!error) return;
    const tries = known?.lesson.error === error ? known.lesson.tries + 1 : 1;
    const lesson: Lesson = {
      key: tool,
      callId,
      failed: tool,
      tool: true,
      folder: '',
      error,
      tries,
      works: tries > 1 ? known?.lesson.works : undefined,
    };
    this.keep({ lesson, program: '', own: false }, tries > 1 ? known : undefined);
  }

  afterEdit(path: string): void {
    const name = nameOf(path);
    for (const setback of this.learning.setbacks) setback.disturbed = true;
    this.drop(({ own, lesson: { obstacle, culprit, works } }) => {
      if (obstacle === 'program') return name === nameOf(culprit ?? '');
      return obstacle === 'script' ? DEFINES_SCRIPTS.test(name) : own && !works;
    });
  }

  private afterInstall(step: Step): void {
    const isSystem = installOf(step) === 'system';
    this.drop(({ call, lesson: { obstacle, culprit = '', works } }) => {
      if (call === this.learning.calls || works?.includes(step.args.join(' '))) return false;
      if (obstacle !== 'program') return obstacle === 'dependency';
      return isSystem || !works || culprit.includes('/') || step.args.some((word) => word.includes(culprit));
    });
  }

  /** A cheap test, so that the output of most commands need not be read. */
  private mayConcern({ program, call, lesson }: Setback, step: Step): boolean {
    const isOpen = !lesson.works && this.learning.calls - call <= REMEDY_WITHIN;
    if (isOpen && (lesson.tool || lesson.obstacle === 'program' || lesson.obstacle === 'script')) return true;
    if (lesson.obstacle === 'program') return lesson.culprit === (step.wrappers[0] ?? step.path);
    return (
      program === step.program &&
      (isOpen ||
        lesson.obstacle === 'route' ||
        lesson.key === keyOf(step) ||
        step.args.some((word) => lesson.culprit && word.includes(lesson.culprit)))
    );
  }

  private weigh(attempt: Attempt, { steps, actions }: Course, callId: string): void {
    const { step, ending, obstacle } = attempt;
    if (ending === 'failed' && !obstacle && isPlain(step)) return;
    const command = keptCommand(
      obstacle === 'quoting' ? gistOf(step).replace(/ ['"].*/s, '') : spelling(step, steps),
      this.redact,
    );
    const form = formOf(command);
    const key = obstacle === 'route' ? checksumOf(routeShapeOf(form.words)) : keyOf(step);
    const retry: Retry = { ...form, attempt, command, folder: this.redact(step.folder), key };
    const commands = this.learning.setbacks.filter(({ program }) => program);
    if (ending === 'failed') {
      // It got further this time.
      this.drop(
        (setback) => commands.includes(setback) && setback.lesson.obstacle !== obstacle && repeats(setback, retry),
      );
      this.fail(retry, callId, actions.includes(step));
      return;
    }
    const hasRun = ending !== 'unknown' && !isRehearsal(step);
    for (const setback of [...this.learning.setbacks]) {
      const { lesson, call } = setback;
      const isOpen = hasRun && !lesson.works && this.learning.calls - call <= REMEDY_WITHIN;
      if (lesson.tool) {
        const standsIn = SHELL_STAND_INS.some(
          ([tool, program]) => tool.test(lesson.failed) && program.test(step.program),
        );
        if (isOpen && standsIn) this.tell(setback, { works: step.program });
      } else if (repeats(setback, retry) || (isOpen && correctsSlip(setback, retry)))
        this.drop((other) => other === setback);
      else if (isOpen && remedies(setback, retry)) {
        const worksIn = retry.folder === lesson.folder ? undefined : retry.folder;
        this.tell(setback, { works: command, worksIn, unproven: ending === 'ran' || undefined });
      } else if (!lesson.works && !lesson.culprit && lesson.obstacle !== 'quoting' && lesson.key === key)
        this.drop((other) => other === setback);
    }
  }

  private fail(retry: Retry, callId: string, isAction: boolean): void {
    const { attempt, command, folder, key } = retry;
    const { step, obstacle, culprit, check } = attempt;
    const isMissing = obstacle === 'program' || obstacle === 'dependency';
    if (!attempt.error || (!isMissing && (isInline(step) || isRehearsal(step)))) return;
    // Git fails by the state of the work, which moves on, and a failed action is told with the actions.
    if (!obstacle && (isAction || step.program === 'git' || step.args.slice(0, 2).some((word) => ASKS.test(word))))
      return;
    // What has worked before is not the wrong way to do it.
    if ((!obstacle || obstacle === 'route') && !check && this.learning.worked.includes(keyOf(step))) return;
    const known = this.learning.setbacks.find(
      (setback) =>
        setback.program &&
        setback.lesson.obstacle === obstacle &&
        (repeats(setback, retry) || (!culprit && setback.lesson.key === key)),
    );
    const error = keptLine(attempt.error, this.redact);
    const first = known?.lesson ?? {
      failed: command,
      folder,
      obstacle,
      culprit: culprit && keptLine(culprit, this.redact),
      check: check?.check,
    };
    // A working form that has failed is none.
    const isDisproved = known?.lesson.works === command;
    const lesson: Lesson = {
      ...first,
      key: known?.lesson.key ?? (culprit ? checksumOf(`${key} ${culprit}`) : key),
      callId,
      error,
      tries: (known?.lesson.tries ?? 0) + (known?.lesson.callId === callId ? 0 : 1),
      variant: command === first.failed ? known?.lesson.variant : command,
      ...(isDisproved && { works: undefined, worksIn: undefined, unproven: undefined }),
    };
    this.keep({ lesson, program: step.program, own: ownScriptOf(step) !== undefined || check !== undefined }, known);
  }

  private keep(fields: Pick<Setback, 'lesson' | 'program' | 'own'>, replaced: Setback | undefined): void {
    const { learning } = this;
    const setback = { ...fields, call: learning.calls, told: replaced?.told ?? false, disturbed: false };
    // Two entries with one key would pass for the same lesson.
    this.drop((other) => other !== replaced && other.lesson.key === setback.lesson.key);
    learning.setbacks = [...learning.setbacks.filter((other) => other !== replaced), setback];
    this.tell(setback, {});
    if (learning.setbacks.length <= MOST_SETBACKS) return;
    const oldest = learning.setbacks.slice(0, MOST_SETBACKS / 2).find(({ told }) => !told) ?? learning.setbacks[0];
    this.drop((other) => other === oldest);
  }

  private tell(setback: Setback, news: Partial<Lesson>): void {
    setback.lesson = { ...setback.lesson, ...news };
    if (!setback.told && !isLesson(setback)) return;
    setback.told = true;
    this.entries.push({ kind: 'lesson', ...this.stamp, ...setback.lesson });
  }

  private drop(isOver: (setback: Setback) => boolean): void {
    const over = this.learning.setbacks.filter(isOver);
    if (over.length === 0) return;
    this.learning.setbacks = this.learning.setbacks.filter((setback) => !over.includes(setback));
    for (const { lesson, told } of over)
      if (told) this.entries.push({ kind: 'lesson', ...this.stamp, ...lesson, withdrawn: true });
  }
}

// Each program that a line tried to run, and how that went.
import { withoutSecretLines } from '../../secrets/output.ts';
import { clip } from '../../text/clip.ts';
import type { Check } from '../checks/check.ts';
import type { CallResult, Course } from '../effects.ts';
import { decisiveLine, hintsAtTrouble } from '../outcome/decisive-line.ts';
import { outcomeOf } from '../outcome/settle.ts';
import { viewOf } from '../outcome/view.ts';
import { typed, valuesOf } from '../syntax/arguments.ts';
import type { Step } from '../syntax/step.ts';
import { MAY_BE_OBSTACLE, misquotingOf, type Obstruction, obstructionOf } from './obstacles.ts';
import { isBuiltin, isPlain, preparesShell } from './programs.ts';

const SCANNED = 1500;
const SHORT_OUTPUT = 600;
const LONGEST_TEXT = 40;
const LONGEST_TITLE = 70;

export interface Attempt extends Partial<Obstruction> {
  step: Step;
  /** `ran` says that it got past every obstacle, though nothing shows that it succeeded. */
  ending: 'worked' | 'ran' | 'failed' | 'unknown';
  check?: Check;
}

/** Whether the line may have failed, which a pipe can hide from its exit status. Most output is never looked into. */
export function mayHaveFailed(steps: Step[], { exitCode, output }: CallResult): boolean {
  if (exitCode) return true;
  // The status of a lone program is its own, though curl and Go end well on having found nothing.
  const [only, other] = steps.filter((step) => !isBuiltin(step));
  if (exitCode === 0 && !other && only === steps.at(-1) && !/^(?:curl|go)$/.test(only?.program ?? '')) return false;
  const isOwn = output.length < SHORT_OUTPUT || !steps.every(isPlain);
  return isOwn && MAY_BE_OBSTACLE.test(output.slice(0, SHORT_OUTPUT));
}

/** The step as it can be run again: with its variables and what prepared the shell, but without pipes and long texts. */
export function spelling(step: Step, steps: Step[]): string {
  const wordsOf = ({ wrappers, path, args }: Step): string =>
    typed(
      [...(wrappers[0] === 'env' && wrappers[1]?.includes('=') ? wrappers.slice(1) : wrappers), path, ...args].map(
        (word) =>
          word.length > LONGEST_TEXT && /\s/.test(word)
            ? `${word.slice(0, LONGEST_TEXT).replace(/\n.*|\s*\S*$/s, '')}…`
            : word,
      ),
    );
  const variables = step.environment
    .filter((setting) => /^\w+=./.test(setting) && !step.wrappers.includes(setting))
    .map((setting) => setting.replace(/=(.*)/s, (_, value: string) => `=${typed([value])}`));
  const preparations = steps.slice(0, steps.indexOf(step)).filter(preparesShell).map(wordsOf);
  return [...preparations, [...variables, wordsOf(step)].join(' ')].join(' && ');
}

/** Enough to tell what a step made or asked for: its leading words, and its title if it has one. */
export function gistOf({ program, args, unexpanded }: Step): string {
  const isOption = (word = ''): boolean => word.startsWith('-');
  const start = Math.max(
    0,
    args.findIndex((word) => !isOption(word)),
  );
  const end = args.findIndex((word, index) => index >= start && (isOption(word) || /\s/.test(word)));
  const title =
    valuesOf(args, '--title', '--summary')[0] ?? (/^[^-].*\s/.test(args[end] ?? '') ? args[end] : undefined);
  const words = args.slice(start, end < 0 ? undefined : end).slice(0, 3);
  return typed([
    program,
    ...words.filter((word) => !unexpanded.has(word)),
    ...(title && !unexpanded.has(title) ? [clip(title, LONGEST_TITLE)] : []),
  ]);
}

export function attemptsOf({ steps, checks, settled }: Course, result: CallResult): Attempt[] {
  const { output, fates } = settled();
  return steps.flatMap((step): Attempt[] => {
    const fate = fates.get(step);
    if (isBuiltin(step) || !fate?.endings.length) return [];
    const misquoting = !isPlain(step) && misquotingOf(step, output.text);
    if (misquoting) return [{ step, ending: 'failed', ...misquoting }];
    // What a substitution ran may have been meant as text.
    if (step.captured) return [];
    const check = checks.get(step);
    const outcome = check?.outcome ?? outcomeOf(fate);
    if (result.cutShort || step.background) return [{ step, check, ending: 'unknown' }];
    // A runner that has counted its tests was run in the right way.
    if (check?.counts) return [{ step, check, ending: outcome === 'ok' ? 'worked' : 'ran' }];
    if (outcome === 'ok' && step.program !== 'curl') return [{ step, check, ending: 'worked' }];
    const section = output.sectionOf(step);
    const text = withoutSecretLines(
      section.text.length > 2 * SCANNED
        ? `${section.text.slice(0, SCANNED)}\n${section.text.slice(-SCANNED)}`
        : section.text,
    );
    const isAlone = section.steps.every((other) => other === step || isBuiltin(other) || step.pipedTo.includes(other));
    // Unless it is told otherwise, curl ends well whatever the server answers.
    const mayBeRefused = text.length < SHORT_OUTPUT || text.startsWith('HTTP/');
    if (outcome === 'ok' && !mayBeRefused) return [{ step, check, ending: 'worked' }];
    const lines = text.split('\n').filter(Boolean);
    const obstruction = obstructionOf(step, lines, outcome === 'failed' ? result.exitCode || 1 : undefined, isAlone);
    if (obstruction) return [{ step, check, ending: 'failed', ...obstruction }];
    if (outcome === 'failed')
      return [{ step, check, ending: 'failed', error: isAlone ? decisiveLine(text) : undefined }];
    const hasRun = fate.ran && !result.exitCode && viewOf(step, output).anything && !hintsAtTrouble(text);
    return [{ step, check, ending: hasRun ? 'ran' : 'unknown' }];
  });
}

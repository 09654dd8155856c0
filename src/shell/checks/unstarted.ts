// A check that could not start says nothing of the code.
import { obstructionOf } from '../lessons/obstacles.ts';
import type { Output } from '../outcome/output.ts';
import { isAlone } from '../outcome/view.ts';
import type { Counts } from './counts.ts';
import type { CheckStep } from './recognise.ts';
import { FAILURES, NO_TARGET, type Sign, SUCCESSES } from './signs.ts';

/** A runner that gives up at once has little to say. */
const LONGEST_REFUSAL = 3000;
/** A missing module or variable may be a fault of the code, so those obstacles do not count. */
const OF_THE_COMMAND = /^(?:program|script|usage|folder)$/;
const NO_UNIT = /^(?:ModuleNotFound|Attribute)Error: .*(?:named|attribute) '([\w.]+)'$/m;

/** For a check that failed: the line which says that its program, script, option or target is not there. */
export function whyUnstarted(
  { step, kind }: CheckStep,
  counts: Counts | undefined,
  output: Output,
): string | undefined {
  const { text } = output.sectionOf(step);
  if (text.length > LONGEST_REFUSAL) return undefined;
  if (counts) {
    // unittest counts a name that it cannot find as a test with an error.
    const [error, name] = (counts.text === '1 error' && text.includes('._FailedTest') && NO_UNIT.exec(text)) || [];
    return step.args.some((word) => `.${word}`.endsWith(`.${name}`)) ? error : undefined;
  }
  const shows = (signs: Sign[]): boolean =>
    signs.some(({ kinds, pattern }) => kinds.includes(kind) && text.search(pattern) >= 0);
  if (shows(SUCCESSES)) return undefined;
  const missing = isAlone(step, output) ? NO_TARGET.exec(text)?.[0] : undefined;
  if (missing || shows(FAILURES)) return missing;
  const { obstacle = '', error } =
    obstructionOf(step, text.split('\n').filter(Boolean), undefined, isAlone(step, output)) ?? {};
  // Make has the same words for a source file that a target needs.
  return OF_THE_COMMAND.test(obstacle) && !error?.includes('needed by') ? error : undefined;
}

// The one line that tells a new session of unfinished work. People clear in order to forget, so it asks for nothing.

import type { Situation } from '../progress/situation.ts';
import { bytesOf, clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { timeOn } from './notation.ts';

const MOST_BYTES = 300;
/** In characters. */
const LONGEST_SUBJECT = 120;
const SHORTEST_SUBJECT = 24;

interface Pointer {
  at: number;
  about: string;
  pullRequest?: string;
  plan?: string;
  /** It was left for a handoff that nobody took in time. */
  expired?: boolean;
}

/** `commands` are spellings of the command that takes the work over, the best first. */
export function composePointer(
  { at, about, pullRequest, plan = '', expired }: Pointer,
  commands: string[],
  clock: Pick<Situation, 'zoneOffset'>,
): string | undefined {
  const subject = oneLine(about).replaceAll('"', "'");
  const when = timeOn(clock, at, undefined);
  const ending = expired ? 'left a handoff that expired' : 'ended with work unfinished';
  const pull = pullRequest ? ` PR ${pullRequest}.` : '';
  const plans = plan ? [plan, plan.slice(plan.lastIndexOf('/') + 1)].map((path) => ` Plan: ${path}.`) : [];
  for (const command of commands)
    for (const details of [...plans.map((named) => pull + named), pull])
      for (let length = LONGEST_SUBJECT; length >= SHORTEST_SUBJECT; length -= 4) {
        const text = `Background from dogear: an earlier session here (${when}), about "${clip(subject, length)}", ${ending}.${details} If the user wants that, \`${command}\` takes it over.`;
        if (bytesOf(text) <= MOST_BYTES) return text;
      }
  return undefined;
}

// The words with which a user sends a new session back to the work that it takes over.
import { topicsOf } from '../../text/topics.ts';
import type { Entry } from '../entry.ts';
import { FILLER } from '../weight.ts';

const RESUMES =
  /^\W*(?:(?:ok(?:ay)?|hi|now|so|please|let['’]?s|(?:can|could) (?:you|we))\W+)*(?:carry on|continue|resume|go on|keep (?:going|working)|pick (?:\w+ )?up|take over|(?:get |go )?back to)\b(.{0,80}?)(?:,? please)?[.!?\s]*$/i;
/** A second clause or a limit is a wish of its own. */
const SAYS_MORE = /[,;:.!?]\s|n['’]t\b|\b(?:and|but|then|not|no|never|only|just|without|instead|except|until|using)\b/i;
const POINTS_TO_WORK = topicsOf(
  'yesterday today last night week morning earlier previous left off stopped session work task job fix feature change ' +
    'plan handoff dogear monday tuesday wednesday thursday friday saturday sunday',
);

/** Marks the heir's first requests that name nothing but the work that it inherited. They are no new request. */
export function markResuming(own: Entry[], inherited: Entry[]): Entry[] {
  const asked = inherited.flatMap((entry) => (entry.kind === 'user' ? entry.text : []));
  let hasBegun = asked.length === 0;
  return own.map((entry) => {
    if (hasBegun || entry.kind !== 'user' || entry.form !== 'prompt' || entry.weight === FILLER) return entry;
    const subject = RESUMES.exec(entry.text)?.[1];
    if (subject !== undefined && !SAYS_MORE.test(subject)) {
      const known = new Set([...POINTS_TO_WORK, ...asked.flatMap(topicsOf)]);
      if (topicsOf(subject).every((topic) => known.has(topic)))
        return { ...entry, weight: FILLER, about: undefined, after: undefined, resumes: true };
    }
    hasBegun = true;
    return entry;
  });
}

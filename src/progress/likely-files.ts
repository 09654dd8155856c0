// The files that the agent is likely to need next: those that it touched lately, and those that the summary ends on.
import type { FileState } from '../record/files.ts';
import { isSecretFile } from '../secrets/files.ts';
import { lastMentions } from '../text/mentions.ts';
import { pathWithin } from '../text/paths.ts';
import { isByproduct, type Places, scratchTest } from './scratch.ts';
import type { Situation } from './situation.ts';

const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz)$/i;
const DOCUMENT = /\.(?:mdx?|rst|adoc)$/i;
const MOST_CANDIDATES = 150;
/** Every host's summary ends with the work in hand. A mention counts half as much this many characters earlier. */
export const LAST_SECTIONS = 3000;
/** What the last mention counts for, where the most used file has 1. */
const MENTION_WEIGHT = 2;
/** Below this, a file outside the project is not worth a line even if the list has room. */
const UNLIKELY = 0.1;

function isReadable({ path, change, changedAt }: FileState): boolean {
  const isRemoved = change === 'deleted' || (changedAt !== undefined && !change);
  return !isRemoved && !(change && isByproduct(path)) && !NOT_TEXT.test(path) && !isSecretFile(path);
}

/** The likeliest first. */
export function rereadCandidates(situation: Places & Pick<Situation, 'summary' | 'unopened'>): FileState[] {
  const { state, root, summary, unopened = [] } = situation;
  const touched = [...state.files.values()]
    .reverse()
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CANDIDATES);
  const files = [...touched, ...unopened.map((path) => ({ path, score: 0 }))].filter(isReadable);
  const mentions = lastMentions(
    summary.text,
    files.map(({ path }) => path),
  );
  const lastMention = Math.max(0, ...mentions.values());
  const mostUsed = files[0]?.score || 1;
  const likelihoodOf = ({ path, score }: FileState): number => {
    const at = mentions.get(path);
    const named = at === undefined ? 0 : MENTION_WEIGHT * 0.5 ** ((lastMention - at) / LAST_SECTIONS);
    // The tenth edit of a file says less than the first. What lies outside the project is mostly scratch.
    return (Math.sqrt(score / mostUsed) + named) * (pathWithin(root, path) ? 1 : 0.5);
  };
  const isScratch = scratchTest(situation);
  // The user may have put a document in a temporary folder, and a summary names a script that is still in use.
  const isSpent = (file: FileState): boolean =>
    isScratch(file) && !(file.change ? mentions.has(file.path) : DOCUMENT.test(file.path));
  return files
    .filter((file) => !isSpent(file))
    .map((file) => ({ file, likelihood: likelihoodOf(file) }))
    .filter(({ file, likelihood }) => likelihood > (pathWithin(root, file.path) ? 0 : UNLIKELY))
    .sort((a, b) => b.likelihood - a.likelihood)
    .map(({ file }) => file);
}

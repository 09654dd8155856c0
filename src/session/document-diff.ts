import { pathOf, timeOn } from '../brief/notation.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';
import { unifiedDiff } from '../documents/changes.ts';
import type { Situation } from '../progress/situation.ts';
import { isSecretFile } from '../secrets/files.ts';
import { pathWithin } from '../text/paths.ts';
import type { Versions } from './drift.ts';

export interface DocumentDiff {
  path: string;
  state: 'same' | 'changed' | 'gone' | 'too large' | 'no copy';
  /** What it is compared with. */
  against?: string;
  /** A unified diff, or for a file that has gone, its saved text. */
  text?: string;
}

export function diffOf(path: string, versions: Versions, situation: Situation): DocumentDiff {
  const shown = pathOf(situation, path);
  // The document may since have been replaced by a link to something that must not be printed.
  const real = pathWithin(situation.root, path) ? realPathInProject(situation.root, path) : path;
  const now = real && !isSecretFile(real) ? readTextFile(path) : ({ skipped: 'missing' } as const);
  if ('skipped' in now && now.skipped === 'too large') return { path: shown, state: 'too large' };
  const before = versions.baseline(path);
  if (!before) return { path: shown, state: 'no copy' };
  const time = timeOn(situation, before.at, Date.now());
  const against = before.exact ? `as the agent saw it at ${time}` : `snapshot of ${time}`;
  if ('skipped' in now) return { path: shown, state: 'gone', against, text: before.text };
  const text = unifiedDiff(
    { label: `${shown}\t${against}`, text: before.text },
    { label: `${shown}\ton disk now`, text: versions.comparable(now.text) },
  );
  return { path: shown, state: text ? 'changed' : 'same', against, text };
}

import { resolve } from 'node:path';
import { pathOf, timeOn } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { isNotUtf8, readTextFile } from '../disk/text-file.ts';
import type { Situation } from '../progress/situation.ts';
import { Failure } from '../runtime/failure.ts';
import { isSecretFile } from '../secrets/files.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';
import { unifiedDiff } from './changes.ts';
import { FileHistory, type SeenFiles } from './drift.ts';
import type { SessionDocuments } from './session-documents.ts';

export interface DocumentDiff {
  path: string;
  state: 'same' | 'changed' | 'gone' | 'too large' | 'not UTF-8' | 'no copy';
  /** What it is compared with. */
  against?: string;
  /** A unified diff, or for a file that has gone, its saved text. */
  text?: string;
}

function diffOf(path: string, history: FileHistory, situation: Situation, { clock }: Context): DocumentDiff {
  const shown = pathOf(situation, path);
  // The document may since have been replaced by a link to something that must not be printed.
  const real = pathWithin(situation.root, path) ? realPathInProject(situation.root, path) : path;
  const now = real && !isSecretFile(real) ? readTextFile(path) : ({ skipped: 'missing' } as const);
  if (isNotUtf8(now)) return { path: shown, state: 'not UTF-8' };
  if ('skipped' in now && now.skipped === 'too large') return { path: shown, state: 'too large' };
  const before = history.baseline(path);
  if (!before) return { path: shown, state: 'no copy' };
  const time = timeOn(situation, before.at, clock.now());
  const against = before.exact ? `as the agent saw it at ${time}` : `snapshot of ${time}`;
  if ('skipped' in now) return { path: shown, state: 'gone', against, text: before.text };
  const text = unifiedDiff(
    { label: `${shown}\t${against}`, text: before.text },
    { label: `${shown}\ton disk now`, text: history.comparable(now.text) },
  );
  return { path: shown, state: text ? 'changed' : 'same', against, text };
}

/** The data behind `dogear diff`: for one file, or else for every key document that has drifted. */
export async function documentDiffs(
  file: string | undefined,
  session: SeenFiles,
  situation: Situation & SessionDocuments,
  context: Context,
): Promise<DocumentDiff[]> {
  const history = new FileHistory(session, context);
  const known = new Set([
    ...situation.snapshotPaths,
    ...history.snapshots.flatMap(({ documents }) => documents.map(({ path }) => path)),
  ]);
  if (file === undefined) {
    const diffs: DocumentDiff[] = [];
    for (const path of known)
      if (await history.driftOf(path, false)) diffs.push(diffOf(path, history, situation, context));
    return diffs;
  }
  // The transcript may spell the project through a link that the shell has resolved.
  const { root } = situation;
  const placeOf = (path: string): string => realPathInProject(root, path) ?? resolvePath('', path);
  const places = new Map([...known].map((path) => [placeOf(path), path]));
  const path = places.get(placeOf(resolve(context.folder, file))) ?? places.get(placeOf(resolvePath(root, file)));
  const diff = path && diffOf(path, history, situation, context);
  if (diff && diff.state !== 'no copy') return [diff];
  throw new Failure(
    `No copy of ${file} was saved for this session. After \`dogear pin FILE\`, one is saved at each session start and compaction.`,
  );
}

import { posix } from 'node:path';
import type { Config } from '../config/config.ts';
import { resolvePath } from '../text/paths.ts';
import { classifyDocument } from './classify.ts';
import { patternsOf, splitGlob } from './globs.ts';
import { DEPENDENCY_FOLDERS, ignoredFolders } from './ignored-folders.ts';
import type { KeyDocument } from './key-document.ts';
import { DOCUMENT_FOLDERS, isMarkdown, MIXED_FOLDERS, roleOf } from './places.ts';
import { glob, isListed, list, mayEnter, type Project } from './project-folders.ts';

const MAX_DOCUMENTS = 100;
/** Files that are opened to be judged, in all. */
const MAX_CANDIDATES = 300;
const USUAL_DEPTH = 4;
/** Subfolders in one folder. */
const SMALL_TREE = 20;
const CONFIGURED_DEPTH = 8;

/** The documents in the usual places and the configured ones. Over the limit, the root's and the configured ones stay. */
export async function findDocuments(root: string, documents: Config['documents']): Promise<KeyDocument[]> {
  const project: Project = { root, isIgnored: ignoredFolders(root), listings: new Map() };
  const mixed = await filesInMixedFolders(project);
  const named = mixed.filter((path) => roleOf(path) !== 'other');
  const configured = await Promise.all(documents.include.map((glob) => filesMatching(project, glob)));
  const wanted = new Set([
    ...named.filter((path) => !path.includes('/')),
    ...configured.flat(),
    ...named,
    ...(await filesInDocumentFolders(project)),
  ]);

  const found: KeyDocument[] = [];
  // The other files of a mixed folder count only if their front matter says so.
  for (const path of [...new Set([...wanted, ...mixed])].slice(0, MAX_CANDIDATES)) {
    const document = await classifyDocument(root, resolvePath(root, `./${path}`), documents, project.isIgnored);
    if (document && (document.configured || wanted.has(path))) found.push(document);
    if (found.length === MAX_DOCUMENTS) break;
  }
  return found;
}

async function filesInMixedFolders(project: Project): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of MIXED_FOLDERS) {
    if (await mayEnter(project, folder))
      paths.push(...list(project, folder).map(({ name }) => posix.join(folder, name)));
  }
  return paths.filter(roleOf);
}

async function filesInDocumentFolders(project: Project): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of DOCUMENT_FOLDERS) {
    if (!(await mayEnter(project, folder))) continue;
    // Plans are numbered or dated, so the last names are the ones to keep.
    const lastFirst = (await filesBelow(project, folder, USUAL_DEPTH)).filter(isMarkdown).sort().reverse();
    paths.push(...lastFirst.filter((path) => !path.includes('/archive/')).slice(0, MAX_DOCUMENTS / 2));
  }
  return paths;
}

/** Loading fast-glob takes half as long as starting Node, so a small tree is simply listed. */
async function filesBelow(project: Project, folder: string, depth: number): Promise<string[]> {
  const entries = depth > 0 ? list(project, folder) : [];
  if (entries.filter((entry) => entry.isDirectory()).length > SMALL_TREE)
    return glob(project, folder, ['**'], depth, []);
  const below = entries.map(async (entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesBelow(project, path, depth - 1) : [path];
  });
  return (await Promise.all(below)).flat();
}

async function filesMatching(project: Project, pattern: string): Promise<string[]> {
  const { base, below } = splitGlob(pattern);
  const entries = (await mayEnter(project, base)) ? list(project, base) : [];
  if (entries.length === 0) return below === '' && isListed(project, base) ? [base] : [];
  const ignored = [`**/{${DEPENDENCY_FOLDERS.join(',')}}/**`];
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    if (await project.isIgnored(posix.join(base, name))) ignored.push(...patternsOf(name));
  }
  return (await glob(project, base, patternsOf(below || '**'), CONFIGURED_DEPTH, ignored)).sort();
}

import type { Context } from '../context.ts';
import { realPathOf } from '../disk/real-path.ts';
import type { SessionState } from '../record/session-state.ts';
import { isSecretFile } from '../secrets/files.ts';
import { pathWithin } from '../text/paths.ts';
import { classifyDocument } from './classify.ts';
import { ignoredFolders } from './ignored-folders.ts';
import type { KeyDocument } from './key-document.ts';
import { isMarkdown } from './places.ts';

const MOST_DOCUMENTS = 48;

/** The key documents among `paths`, in their order. A host keeps its plan-mode file outside the project. */
export async function documentsAmong(
  paths: string[],
  root: string,
  state: SessionState,
  context: Context,
): Promise<KeyDocument[]> {
  const isIgnored = ignoredFolders(root, context.problems);
  const documents: KeyDocument[] = [];
  for (const path of paths) {
    if (documents.length === MOST_DOCUMENTS) break;
    const isHostPlan = path === state.plan?.path && !pathWithin(root, path);
    const document: KeyDocument | undefined = isHostPlan
      ? hostPlan(path)
      : await classifyDocument(root, path, context.config.documents, isIgnored);
    if (document) documents.push(document);
  }
  return documents;
}

function hostPlan(path: string): KeyDocument | undefined {
  const real = realPathOf(path);
  return isMarkdown(real) && !isSecretFile(real) ? { path, role: 'plan', configured: false } : undefined;
}

/** The documents that the session read or wrote, the latest first. */
export function usedDocuments(root: string, state: SessionState, context: Context): Promise<KeyDocument[]> {
  const seen = [...state.files.values()]
    .filter((file) => file.seen)
    .sort((a, b) => (b.seen?.at ?? 0) - (a.seen?.at ?? 0));
  const paths = new Set([...(state.plan?.path ? [state.plan.path] : []), ...seen.map(({ path }) => path)]);
  return documentsAmong([...paths], root, state, context);
}

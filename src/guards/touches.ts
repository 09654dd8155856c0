// The files that a call would show to the model, and those that it would change.

import { expandHome } from '../disk/real-path.ts';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { redirectedWrites, writesOf } from '../shell/files/writes.ts';
import { parseLine } from '../shell/syntax/parse-line.ts';
import type { Step } from '../shell/syntax/step.ts';
import { type Printed, printedFiles } from './printed-files.ts';

export interface Touches {
  steps: Step[];
  read: Printed[];
  edit: string[];
  /** Those of `edit` that would go, with all that is below them. */
  removed: string[];
}

const MOST_MATCHES = 2000;

export async function touchesOf(request: ToolRequest): Promise<Touches> {
  const none: Touches = { steps: [], read: [], edit: [], removed: [] };
  if (request.kind === 'read') return { ...none, read: request.paths.map((path) => ({ path })) };
  if (request.kind === 'edit') return { ...none, edit: request.paths };
  if (request.kind !== 'shell') return none;
  const steps = parseLine(request)?.steps ?? [];
  // A path in a container is not the file of that name here.
  const local = await Promise.all(
    steps.filter((step) => !(step.adrift && step.wrappers.length)).map(withWildcardsExpanded),
  );
  const writes = local.flatMap((step) => [...redirectedWrites(step), ...writesOf(step)]);
  return {
    steps,
    read: local.flatMap(printedFiles),
    edit: writes.map(({ path }) => path),
    removed: writes.filter(({ change }) => change === 'deleted').map(({ path }) => path),
  };
}

async function withWildcardsExpanded(step: Step): Promise<Step> {
  const isWildcard = (word: string): boolean => step.unexpanded.has(word) && /^[\w./~*?@ -]{1,200}$/.test(word);
  if (step.adrift || !step.args.some(isWildcard)) return step;
  const { default: glob } = await import('fast-glob');
  // As in a shell, `**` goes down one folder and no further.
  const options = { cwd: expandHome(step.folder), onlyFiles: false, suppressErrors: true };
  const expand = (word: string): string[] =>
    glob.sync(expandHome(word).replace(/\*+/g, '*'), options).slice(0, MOST_MATCHES);
  const args = step.args.flatMap((word) => {
    const matches = isWildcard(word) ? expand(word) : [];
    return matches.length > 0 ? matches : [word];
  });
  return { ...step, args };
}

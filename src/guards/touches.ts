// The files that a call would show to the model, and those that it would change.

import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { redirectedWrites, writesOf } from '../shell/files/writes.ts';
import { parseLine } from '../shell/syntax/parse-line.ts';
import type { Step } from '../shell/syntax/step.ts';
import { type Shown, shownFiles } from './shown/files.ts';
import { type Expand, expanderFor } from './wildcards.ts';

export interface Touches {
  steps: Step[];
  read: Shown[];
  edit: string[];
  /** Those of `edit` that would go, with all that is below them. */
  removed: string[];
}

export async function touchesOf(request: ToolRequest): Promise<Touches> {
  const none: Touches = { steps: [], read: [], edit: [], removed: [] };
  if (request.kind === 'read') return { ...none, read: request.paths.map((path) => ({ path })) };
  if (request.kind === 'edit') return { ...none, edit: request.paths };
  if (request.kind !== 'shell') return none;
  const steps = parseLine(request)?.steps ?? [];
  const expand = await expanderFor(request);
  // A path in a container is not the file of that name here.
  const local = steps
    .filter((step) => !(step.adrift && step.wrappers.length))
    .map((step) => withWildcardsExpanded(step, expand));
  const writes = local.flatMap((step) => [...redirectedWrites(step), ...writesOf(step)]);
  return {
    steps,
    read: shownFiles(request, steps, expand),
    edit: writes.map(({ path }) => path),
    removed: writes.filter(({ change }) => change === 'deleted').map(({ path }) => path),
  };
}

function withWildcardsExpanded(step: Step, expand: Expand): Step {
  if (step.adrift) return step;
  const args = step.args.flatMap((word) => {
    const matches = step.unexpanded.has(word) ? expand(word, step.folder) : [];
    return matches.length > 0 ? matches : [word];
  });
  return { ...step, args };
}

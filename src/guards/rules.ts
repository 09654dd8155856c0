// The project's own guards. Each list of a rule has one function here that says what a call would break.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GuardRule } from '../config/config.ts';
import { matchesAny, spellingOnDisk, splitGlob } from '../documents/globs.ts';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { operandsOf } from '../shell/syntax/arguments.ts';
import { startsWith, VALUED } from '../shell/syntax/command-table.ts';
import type { Step } from '../shell/syntax/step.ts';
import { isToolNamed } from './concerns.ts';
import { type GuardContext, projectPaths } from './guard-context.ts';
import type { Refusal } from './refusal.ts';
import { SEARCHERS } from './shown/searches.ts';
import type { Touches } from './touches.ts';

export function isActive({ whileExists }: GuardRule, root: string): boolean {
  return whileExists === undefined || existsSync(join(root, whileExists.replaceAll('\\', '/')));
}

export async function ruleRefusal(
  rule: GuardRule,
  request: ToolRequest,
  touches: Touches,
  context: GuardContext,
): Promise<Refusal | undefined> {
  const { name, reason, read = [], edit = [], commands = [], tools = [] } = rule;
  const command = commands.find((words) => touches.steps.some((step) => runs(step, words)));
  const what =
    (tools.some((tool) => isToolNamed(request, tool)) && `the tool ${request.name}`) ||
    (command && `running \`${command}\``) ||
    (await firstMatch(
      'reading',
      touches.read.flatMap(({ path, elsewhere }) => (elsewhere ? [] : path)),
      read,
      context,
    )) ||
    (await firstMatch('changing', touches.edit, edit, context)) ||
    removedAbove(touches.removed, edit, context);
  return what ? { guard: name, what, reason } : undefined;
}

/** The command's operands lead the step's, and its options are anywhere among the step's. */
function runs(step: Step, command: string): boolean {
  // Filtering another program's output is no search of the project.
  if (SEARCHERS.has(step.program) && step.pipedFrom && !step.wrappers.includes('xargs')) return false;
  const words = command.trim().split(/\s+/);
  const has = (option: string): boolean =>
    step.args.some(
      (word) =>
        word.split('=')[0] === option ||
        (option.length === 2 && /^-[a-zA-Z]+$/.test(word) && word.includes(option.charAt(1))),
    );
  const leading = words.filter((word) => !word.startsWith('-')).join(' ');
  const hasOptions = words.filter((word) => word.startsWith('-')).every(has);
  return (
    startsWith(step, command) || (hasOptions && startsWith({ ...step, args: operandsOf(step.args, VALUED) }, leading))
  );
}

async function firstMatch(
  doing: string,
  paths: string[],
  globs: string[],
  context: GuardContext,
): Promise<string | undefined> {
  for (const path of globs.length > 0 ? paths : []) {
    for (const name of projectPaths(path, context))
      if (await matchesAny(globs, name, context.project.root)) return `${doing} ${name}`;
  }
  return undefined;
}

function removedAbove(paths: string[], globs: string[], context: GuardContext): string | undefined {
  if (paths.length === 0) return undefined;
  const { root } = context.project;
  const bases = globs
    .map((glob) => spellingOnDisk(root, splitGlob(glob).base))
    .filter((base) => existsSync(join(root, base)));
  const folder = paths
    .flatMap((path) => projectPaths(path, context))
    .find((name) => bases.some((base) => `${base}/`.startsWith(`${name}/`)));
  return folder && `removing ${folder}`;
}

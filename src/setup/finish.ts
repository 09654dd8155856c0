// The hook at the end of a turn is installed exactly when the user's configuration has something for it to do.
import type { FinishStep } from '../config/config.ts';
import type { Diagnostic, SetupScope } from '../hosts/contract/setup.ts';
import { applyingIn } from '../user-commands/scope.ts';
import type { Attachment } from './attachments.ts';

/** The user's own hooks serve every project, and a project's hooks only that one. */
export function needsFinish(steps: FinishStep[], scope: SetupScope, root: string): boolean {
  return (scope === 'user' ? steps : applyingIn(root, steps)).length > 0;
}

export function finishDiagnostics(
  { scope, path, features }: Attachment,
  steps: FinishStep[],
  root: string,
  fix: string,
): Diagnostic[] {
  const needed = needsFinish(steps, scope, root);
  if (needed === features.includes('finish')) return [];
  return needed
    ? [{ level: 'problem', message: `your configuration has "finish", but ${path} has no hook for it`, fix }]
    : [{ level: 'warning', message: `${path} runs a hook after every turn, and no "finish" setting needs it`, fix }];
}

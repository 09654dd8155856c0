import { setTimeout } from 'node:timers/promises';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { createRedactor } from '../secrets/redact.ts';
import { printable } from '../text/printable.ts';
import { addedLineRefusals } from './added-lines/guard.ts';
import type { Concerns } from './concerns.ts';
import type { GuardContext } from './guard-context.ts';
import type { Refusal } from './refusal.ts';
import { repeatRefusals } from './repeats/guard.ts';
import { isActive, ruleRefusal } from './rules.ts';
import { secretFileRefusal } from './secret-files.ts';
import { touchesOf } from './touches.ts';

/** The agent waits for the guards in the middle of its work. */
export const GUARD_LIMIT_MS = 5000;

/** What the guards have against a call. One that fails or runs out of time refuses nothing, and adds to the problems. */
export async function judge(request: ToolRequest, concerns: Concerns, context: GuardContext): Promise<Refusal[]> {
  const { problems, deadline } = context;
  const refusals: Refusal[] = [];
  const ask = async (guard: () => Promise<Refusal | Refusal[] | undefined>): Promise<void> => {
    refusals.push(...[(await problems.attempt(guard)) ?? []].flat());
  };
  const askAll = async (): Promise<void> => {
    const touches = await touchesOf(request);
    const rules = concerns.rules.filter((rule) => isActive(rule, context.project.root));
    if (concerns.secretFiles) await ask(() => secretFileRefusal(touches.read, context));
    for (const rule of rules) await ask(() => ruleRefusal(rule, request, touches, context));
    if (rules.some(({ added }) => added?.length)) await ask(() => addedLineRefusals(rules, touches.steps, context));
    // It refuses only once, which must not be spent on a call that was not going to run.
    if (concerns.repeats && refusals.length === 0) await ask(() => repeatRefusals(request, context));
  };
  const ended = await Promise.race([askAll(), setTimeout(deadline.remainingMs, 'late', { ref: false })]);
  if (ended === 'late') problems.add('The guards ran out of time.');
  const redact = createRedactor([]);
  return refusals.map((refusal) => ({ ...refusal, what: redact(refusal.what) }));
}

/** The text for the model. */
export function wordingOf(refusals: Refusal[]): string {
  return refusals
    .map(({ guard, what, reason }) =>
      printable(
        `dogear, a hook the user installed, refused ${what} (guard "${guard}"). Nothing in this call ran.\n${reason}`,
      ),
    )
    .join('\n\n');
}

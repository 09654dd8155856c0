import { setTimeout } from 'node:timers/promises';
import { attempt } from '../failure.ts';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { createRedactor } from '../secrets/redact.ts';
import { printable } from '../text/printable.ts';
import type { Concerns } from './concerns.ts';
import type { Refusal } from './refusal.ts';
import { isActive, ruleRefusal } from './rules.ts';
import type { Scene } from './scene.ts';
import { secretFileRefusal } from './secret-files.ts';
import { touchesOf } from './touches.ts';

/** The agent waits for the guards in the middle of its work. */
export const DEADLINE_MS = 5000;

/** What the guards have against a call. One that fails or runs out of time refuses nothing, and adds to the run's problems. */
export async function judge(request: ToolRequest, concerns: Concerns, scene: Scene): Promise<Refusal[]> {
  const { problems, deadline } = scene.run;
  const refusals: Refusal[] = [];
  const ask = async (guard: () => Promise<Refusal | Refusal[] | undefined>): Promise<void> => {
    refusals.push(...[(await attempt(problems, guard)) ?? []].flat());
  };
  const askAll = async (): Promise<void> => {
    const touches = await touchesOf(request);
    const rules = concerns.rules.filter((rule) => isActive(rule, scene.root));
    if (concerns.secretFiles) await ask(() => secretFileRefusal(touches.read, scene));
    for (const rule of rules) await ask(() => ruleRefusal(rule, request, touches, scene));
    if (rules.some(({ added }) => added?.length))
      await ask(async () => (await import('./added-lines/guard.ts')).addedLineRefusals(rules, touches.steps, scene));
    // It refuses only once, which must not be spent on a call that was not going to run.
    if (concerns.repeats && refusals.length === 0)
      await ask(async () => (await import('./repeats/guard.ts')).repeatRefusals(request, scene));
  };
  const ended = await Promise.race([askAll(), setTimeout(DEADLINE_MS * (1 - deadline.used), 'late', { ref: false })]);
  if (ended === 'late') problems.push('The guards ran out of time.');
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

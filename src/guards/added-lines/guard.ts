import type { GuardRule } from '../../config/config.ts';
import { mainRootOf, rootAt } from '../../disk/project.ts';
import { matchesAny } from '../../documents/globs.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { listSome } from '../../text/phrases.ts';
import type { GuardContext } from '../guard-context.ts';
import type { Refusal } from '../refusal.ts';
import { type Addition, additionsOf } from './additions.ts';
import { shipmentsOf } from './shipments.ts';

const MOST_SHOWN = 10;
/** The share of the hook's time after which matching is broken off. */
const BREAK_OFF = 0.8;

/** A refusal gives the place and the pattern, and never the line, which may hold a secret. */
export async function addedLineRefusals(rules: GuardRule[], steps: Step[], context: GuardContext): Promise<Refusal[]> {
  const refusals: Refusal[] = [];
  for (const shipment of shipmentsOf(steps)) {
    // The rules are this project's, and say nothing of another repository.
    if (mainRootOf(rootAt(shipment.folder)) !== mainRootOf(context.project.root)) continue;
    // The configuration spells out the very patterns.
    const additions = (await additionsOf(shipment)).filter(({ path }) => path !== '.dogear.json');
    for (const rule of rules.filter(({ name }) => !refusals.some(({ guard }) => guard === name))) {
      const covered = await within(rule.in, additions, context.project.root);
      const match = (): string[] => (rule.added ?? []).flatMap((pattern) => placesOf(pattern, covered));
      const places = context.deadline.run(`The guard "${rule.name}"`, match, BREAK_OFF);
      if (places.length === 0) continue;
      const next = `Change those lines in a call of their own, ${shipment.verb === 'push' ? 'commit' : 'stage'} the change, then ${shipment.verb} again.`;
      refusals.push({
        guard: rule.name,
        what: `a ${shipment.verb} that adds ${places.join('; ')}`,
        reason: `${rule.reason}\n${next}`,
      });
    }
  }
  return refusals;
}

async function within(globs: string[] | undefined, additions: Addition[], root: string): Promise<Addition[]> {
  if (!globs) return additions;
  const paths = new Set(additions.map(({ path }) => path));
  for (const path of paths) if (!(await matchesAny(globs, path, root))) paths.delete(path);
  return additions.filter(({ path }) => paths.has(path));
}

/** A run of added lines is matched as one text, so that a pattern can span lines. */
function placesOf(pattern: string, additions: Addition[]): string[] {
  const expression = new RegExp(pattern, 'gm');
  const places = additions.flatMap(({ path, line, lines }) => {
    const text = lines.join('\n');
    let [number, counted] = [line, 0];
    return Array.from(text.matchAll(expression), ({ index }) => {
      number += text.slice(counted, index).split('\n').length - 1;
      counted = index;
      return `${path}:${number}`;
    });
  });
  return places.length > 0 ? [`a match of /${pattern}/ at ${listSome([...new Set(places)], MOST_SHOWN)}`] : [];
}

// The data behind `dogear plan`.

import type { Context } from '../../context.ts';
import { MAX_TEXT_BYTES, readTextFile } from '../../disk/text-file.ts';
import { progressOf } from '../../progress/tasks.ts';
import { redactDeep } from '../../record/wording.ts';
import { Failure } from '../../runtime/failure.ts';
import { findDocuments } from '../find.ts';
import type { Plan } from './plan.ts';
import { readPlan } from './read-plan.ts';

export type PlanFile = Plan & { path: string; done: number; total: number };

const NOT_UTF8 = 'is not UTF-8 text. Save it as UTF-8';
const REFUSALS = {
  missing: 'is not a file that can be read',
  binary: NOT_UTF8,
  'not UTF-8': NOT_UTF8,
  'too large': `is over the limit of ${MAX_TEXT_BYTES >> 20} MB`,
  'nested too deeply': 'is nested too deeply to be read as a plan',
};

export async function planIn(path: string, { redact }: Context): Promise<PlanFile> {
  const file = readTextFile(path);
  const plan = 'text' in file ? await readPlan(path, file.text) : { items: [], skipped: file.skipped };
  if (plan.skipped) throw new Failure(`${path} ${REFUSALS[plan.skipped]}.`);
  return { path, ...progressOf(plan.items), ...redactDeep({ ...plan, skipped: undefined }, redact) };
}

/** The plans at `used`, or without any, all the project's. One that cannot be read is added to the problems. */
export async function plansOf(used: string[], context: Context): Promise<PlanFile[]> {
  const { project, config, problems } = context;
  const found = used.length ? [] : await findDocuments(project.root, config.documents, problems);
  const paths = [...used, ...found.flatMap(({ path, role }) => (role === 'plan' ? path : []))];
  const plans = await Promise.all(paths.map((path) => problems.attempt(() => planIn(path, context))));
  return plans.flatMap((plan) => (plan?.items.length ? plan : []));
}

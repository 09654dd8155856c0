import { relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { projectAt } from '../disk/project.ts';
import { MAX_TEXT_BYTES, readTextFile } from '../disk/text-file.ts';
import type { Plan } from '../documents/plans/plan.ts';
import { readPlan } from '../documents/plans/read-plan.ts';
import { attempt, Failure } from '../failure.ts';
import { progressOf } from '../progress/tasks.ts';
import { redactDeep } from '../record/wording.ts';
import { chooseSession } from '../session/choose.ts';
import { type Run, startRun } from '../session/session.ts';
import { projectDocuments } from '../session/snapshot.ts';
import { survey } from '../session/survey.ts';
import { fitted } from '../terminal/layout.ts';
import { taskMark } from '../terminal/marks.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { bar } from '../terminal/progress.ts';
import { oneLine } from '../text/printable.ts';
import { examples } from './examples.ts';
import { nameChoice, openChoice, type QueryOptions, remarkOnProblems, withSelection } from './selection.ts';

type PlanFile = Plan & { path: string; done: number; total: number };

const REFUSALS = {
  missing: 'is not a file that can be read',
  binary: 'is not UTF-8 text. Save it as UTF-8',
  'too large': `is over the limit of ${MAX_TEXT_BYTES >> 20} MB`,
  'nested too deeply': 'is nested too deeply to be read as a plan',
};

async function planIn(path: string, run: Run): Promise<PlanFile> {
  const file = readTextFile(path);
  const plan = 'text' in file ? await readPlan(path, file.text) : { items: [], skipped: file.skipped };
  if (plan.skipped) throw new Failure(`${path} ${REFUSALS[plan.skipped]}.`);
  return { path, ...progressOf(plan.items), ...redactDeep({ ...plan, skipped: undefined }, run.redact) };
}

function headline({ path, done, total }: PlanFile): string {
  return `${paint('green', bar(done, total))} ${done} of ${total} done  ${paint('bold', oneLine(relative('.', path)))}`;
}

function planLines(plan: PlanFile): string {
  if (plan.items.length === 0) return `${oneLine(relative('.', plan.path))} holds no tasks.`;
  const items = plan.items.map(({ title, status, depth, optional }) => {
    const indent = '  '.repeat(Math.min(depth, 8));
    return `${indent}${taskMark(status)} ${fitted(title, indent.length + 16)}${optional && status === 'open' ? paint('dim', ' (optional)') : ''}`;
  });
  return [headline(plan), ...items].join('\n');
}

async function sessionPlanPaths(options: QueryOptions): Promise<string[]> {
  const choice = await chooseSession(options);
  if (!choice) return [];
  nameChoice(choice);
  const { loaded, run } = await openChoice(choice, options);
  return (await survey(loaded, run)).documents.flatMap(({ path, plan }) => (plan ? path : []));
}

async function showPlan(file: string | undefined, options: QueryOptions): Promise<void> {
  const project = projectAt(process.cwd());
  const run = await startRun(project);
  if (file !== undefined) {
    const plan = await planIn(resolve(file), run);
    remarkOnProblems(run);
    return options.json ? printJson(plan) : print(planLines(plan));
  }
  const used = await sessionPlanPaths(options);
  const found = used.length ? [] : (await projectDocuments(project.root, run)).filter(({ role }) => role === 'plan');
  const read = await Promise.all(
    [...used, ...found.map(({ path }) => path)].map((path) => attempt(run.problems, () => planIn(path, run))),
  );
  const plans = read.flatMap((plan) => (plan?.items.length ? plan : []));
  remarkOnProblems(run);
  if (options.json)
    return printJson({
      items: plans.flatMap(({ path, items }) => items.map((item) => ({ ...item, path }))),
      inUse: used.length > 0,
    });
  if (used.length || plans.length === 1) return print(plans.map(planLines).join('\n\n'));
  print(
    plans.length
      ? "No session is using a plan. The project's plans:"
      : 'No plan was found here. Name one: `dogear plan FILE`.',
    ...plans.map(headline),
  );
}

export function registerPlan(program: Command): void {
  withSelection(program.command('plan'))
    .description("show a plan's progress: by default, of the plans that the session uses")
    .argument('[file]')
    .addHelpText('after', examples('dogear plan', 'dogear plan docs/plans/refunds.md --json'))
    .action(showPlan);
}

import { relative, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Context } from '../context.ts';
import { inProject, withOwnProblems } from '../context.ts';
import type { PlanFile } from '../documents/plans/plan-files.ts';
import { planIn, plansOf } from '../documents/plans/plan-files.ts';
import { chooseSession } from '../session/choose.ts';
import { gatherSituation } from '../situation/gather.ts';
import { fitted } from '../terminal/layout.ts';
import { taskMark } from '../terminal/marks.ts';
import { paint, printJson, say } from '../terminal/print.ts';
import { bar } from '../terminal/progress.ts';
import { oneLine } from '../text/printable.ts';
import type { QueryOptions } from './options.ts';
import { examples, withSelection } from './options.ts';
import { nameChoice, openSession, withContext } from './run.ts';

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

async function sessionPlanPaths(options: QueryOptions, here: Context): Promise<string[]> {
  const choice = await chooseSession(options, here);
  if (!choice) return [];
  nameChoice(choice);
  // The session's own faults are for the commands that show it.
  const context = await inProject(withOwnProblems(here), choice.session.project);
  const { documents } = await gatherSituation(await openSession(choice.session, options, context), context);
  return documents.flatMap(({ path, plan }) => (plan ? path : []));
}

async function showPlan(file: string | undefined, options: QueryOptions, context: Context): Promise<void> {
  if (file !== undefined) {
    const plan = await planIn(resolve(context.folder, file), context);
    return options.json ? printJson(plan) : say(planLines(plan));
  }
  const used = await sessionPlanPaths(options, context);
  const plans = await plansOf(used, context);
  if (options.json)
    return printJson({
      items: plans.flatMap(({ path, items }) => items.map((item) => ({ ...item, path }))),
      inUse: used.length > 0,
    });
  if (used.length || plans.length === 1) return say(plans.map(planLines).join('\n\n'));
  say(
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
    .action((file: string | undefined, options: QueryOptions) =>
      withContext((context) => showPlan(file, options, context)),
    );
}

import { BUILT_IN_GUARDS, type GuardRule } from '../config/config.ts';
import { projectAt } from '../disk/project.ts';
import { isActive } from '../guards/rules.ts';
import { startRun } from '../session/session.ts';
import { findAttachedHookFiles } from '../setup/hook-files.ts';
import { guardFirings } from '../store/guard-log.ts';
import { labelled } from '../terminal/layout.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { ago, count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { remarkOnProblems } from './selection.ts';
import { currentPlace } from './setup-view.ts';

const BUILT_IN = {
  repeats: 'a pull request, issue, comment, release or request that succeeded before a compaction, once',
  'secret-files': 'reading .env files, private keys and credential files',
};

function refusedBy(rule: GuardRule): string {
  const lists = {
    reading: rule.read,
    changing: rule.edit,
    running: rule.commands,
    using: rule.tools,
    adding: rule.added,
  };
  const parts = Object.entries(lists).flatMap(([doing, items]) =>
    items?.length ? `${doing} ${items.join(', ')}` : [],
  );
  return [
    parts.join('; '),
    rule.in && `in ${rule.in.join(', ')}`,
    rule.whileExists && `while ${rule.whileExists} exists`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function listGuards(json = false): Promise<void> {
  const project = projectAt(process.cwd());
  const run = await startRun(project);
  const { files, failures } = await findAttachedHookFiles(currentPlace());
  const { off, rules } = run.config.guards;
  const firings = guardFirings(project.id);
  const hosts = files.map(({ host, path, features }) => ({
    host: host.name,
    path,
    on: features.includes('guard'),
  }));
  const guards = [
    ...BUILT_IN_GUARDS.map((name) => ({
      name,
      active: !off.includes(name),
      refuses: BUILT_IN[name],
      reason: undefined,
    })),
    ...rules.map((rule) => ({
      name: rule.name,
      active: isActive(rule, project.root),
      refuses: refusedBy(rule),
      reason: rule.reason,
    })),
  ].map((guard) => ({ ...guard, fired: firings.find((firing) => firing.guard === guard.name) }));
  remarkOnProblems({ ...run, problems: [...run.problems, ...failures] });
  if (json) return printJson({ hosts, guards });

  const state = (on: boolean): string => (on ? paint('green', 'on ') : paint('yellow', 'off'));
  print(
    ...labelled([
      ['Hosts', hosts.map(({ host, path, on }) => `${state(on)} ${host} ${paint('dim', path)}`)],
      [
        'Guards',
        guards.flatMap(({ name, active, refuses, reason, fired }) => [
          `${state(active)} ${paint('bold', oneLine(name))}: refuses ${oneLine(refuses)}`,
          ...(reason ? [paint('dim', `    ${oneLine(reason)}`)] : []),
          ...(fired
            ? [paint('dim', `    Fired ${count(fired.count, 'time')}, last ${ago(fired.lastAt, Date.now())}.`)]
            : []),
        ]),
      ],
    ]),
  );
  if (!hosts.some(({ on }) => on)) print('', 'No host enforces these yet. Run `dogear guard on`.');
}

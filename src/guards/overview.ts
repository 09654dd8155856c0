// The guards of a project, as `dogear guard list` shows them.

import type { GuardRule } from '../config/config.ts';
import { BUILT_IN_GUARDS } from '../config/config.ts';
import type { Context } from '../context.ts';
import type { GuardFirings } from './firings.ts';
import { guardFirings } from './firings.ts';
import { isActive } from './rules.ts';

export interface GuardOverview {
  name: string;
  active: boolean;
  refuses: string;
  reason?: string;
  fired?: GuardFirings;
}

const BUILT_IN = {
  repeats:
    'a pull request, issue, comment, release, publish or request that succeeded before a compaction or in another session, once',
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

export function guardOverviews({ config, project, store }: Context): GuardOverview[] {
  const { off, rules } = config.guards;
  const firings = guardFirings([store.project(project.id)]);
  return [
    ...BUILT_IN_GUARDS.map((name) => ({ name, active: !off.includes(name), refuses: BUILT_IN[name] })),
    ...rules.map((rule) => ({
      name: rule.name,
      active: isActive(rule, project.root),
      refuses: refusedBy(rule),
      reason: rule.reason,
    })),
  ].map((guard) => ({ ...guard, fired: firings.find((firing) => firing.guard === guard.name) }));
}

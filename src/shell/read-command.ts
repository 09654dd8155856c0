import type { CallResult, Effects, ExtraCommands, ShellCommand } from './effects.ts';
import { typed } from './syntax/arguments.ts';
import { parseLine } from './syntax/parse-line.ts';

/** What a command line did. Without a result, its checks and actions are `unknown`. */
export function readCommand(command: ShellCommand, result: CallResult | undefined, extra: ExtraCommands): Effects {
  const effects: Effects = { checks: [], actions: [], reads: [], writes: [] };
  const steps = parseLine(command)?.steps ?? [];
  const known = steps.length === 1 && result?.exitCode !== undefined && !result.cutShort;
  const outcome = known ? (result.exitCode ? 'failed' : 'ok') : 'unknown';
  for (const { program, args, folder } of steps) {
    const text = typed([program, ...args]);
    const [verb] = args;
    if (verb === 'test' || extra.checks.includes(text))
      effects.checks.push({ check: 'test', command: text, folder, outcome });
    if (program === 'git' && (verb === 'commit' || verb === 'push'))
      effects.actions.push({ action: verb, command: `git ${verb}`, outcome });
  }
  return effects;
}

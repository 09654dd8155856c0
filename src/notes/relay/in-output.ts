// Finds relayed changes in a command's output, as the transcript is folded into a record.

import * as v from 'valibot';
import type { ShellCommand } from '../../shell/effects.ts';
import { parseLine } from '../../shell/syntax/parse-line.ts';
import { parseJson } from '../../text/json.ts';
import type { RelayedChange } from './format.ts';
import { isHandoffChange, RELAY_MARK, RelayedChangeSchema } from './format.ts';

/** The arguments of each run of dogear in a command line, by its name, its launcher or `node`. */
export function dogearRunsIn(command: ShellCommand): string[][] {
  return (parseLine(command)?.steps ?? []).flatMap(({ program, args }) => {
    const [name = '', ...rest] = program === 'node' ? args : [program, ...args];
    return /(?:^|[\\/])dogear(?:\.cmd|\.cjs|@[\w.]+)?$/.test(name) ? [rest] : [];
  });
}

function commandFor({ change }: RelayedChange): string {
  if (change.action === 'add') return change.note.kind === 'task' ? 'task' : 'pin';
  return isHandoffChange(change) ? 'handoff' : { unpin: 'unpin', mark: 'task' }[change.action];
}

/** A change counts only in the output of a line that ran the dogear command which prints such a change. */
export function relayedChangesIn(output: string, command: ShellCommand): RelayedChange[] {
  const runs = dogearRunsIn(command).filter(([name, ...args]) => name === 'handoff' || args.length > 0);
  return output.split('\n').flatMap((line) => {
    if (!line.startsWith(RELAY_MARK)) return [];
    const [, id, json = ''] = /^(\w+) \{(.*)/.exec(line.slice(RELAY_MARK.length)) ?? [];
    const parsed = v.safeParse(RelayedChangeSchema, parseJson(`{"id":"${id}",${json}`));
    return parsed.success && runs.some(([name]) => name === commandFor(parsed.output)) ? parsed.output : [];
  });
}

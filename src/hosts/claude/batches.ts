// The calls of one reply are logged together, and then run one after another in the same shell. Where a command runs
// after a `cd` is known only from the result of that `cd`: the client undoes one that failed or left the project.

import type { EventBody } from '../../record/events.ts';
import { withoutBodies } from '../../shell/without-bodies.ts';
import { callEvents } from '../shared/reader.ts';
import type { Call, Memory } from './memory.ts';
import { toolRequest } from './tools.ts';

const CHANGES_FOLDER = /(?:^|[\s;&{])(?:cd|pushd|popd|set-location|push-location|pop-location)(?:[\s;&]|$)/i;

export function mayMove(tool: string, line = ''): boolean {
  return tool === 'EnterWorktree' || tool === 'ExitWorktree' || CHANGES_FOLDER.test(line);
}

/** True while an earlier call of the same reply may yet change the folder. */
export function mustWait({ calls }: Memory, call: Call): boolean {
  const earlier = calls.slice(0, calls.indexOf(call));
  return call.batch !== undefined && earlier.some(({ batch, moves }) => moves && batch === call.batch);
}

/** The commands that can start, now that a call has ended. */
export function startedCommands(memory: Memory): EventBody[] {
  return memory.calls.flatMap((call) =>
    call.waitingLine && !mustWait(memory, call) ? startCommand(memory, call) : [],
  );
}

/** For the store, which keeps no file's text. */
export function withoutWaitingBodies(memory: Memory): Memory {
  const calls = memory.calls.map((call) => ({
    ...call,
    waitingLine: call.waitingLine && withoutBodies(call.waitingLine),
  }));
  return { ...memory, calls };
}

/** Nothing, unless the call was waiting. */
export function startCommand(memory: Memory, call: Call): EventBody[] {
  const command = call.waitingLine;
  call.waitingLine = undefined;
  return command ? callEvents(call.id, toolRequest(call.tool, { command }, memory.folder)) : [];
}

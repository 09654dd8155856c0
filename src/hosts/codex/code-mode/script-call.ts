// In code mode the model's one tool is `exec`, which takes JavaScript that calls the others.
import type { EventBody } from '../../../record/events.ts';
import { asNumber, type JsonObject } from '../../../text/json.ts';
import { shellCommandIn, startCommand } from '../commands.ts';
import type { Memory, Script, ScriptStep } from '../memory.ts';
import { planIn } from '../plan.ts';
import { patchedFolder } from '../tools.ts';
import { toolUsesIn } from './tool-uses.ts';

/** How long a call waits at least for a process that goes on running. */
function waitOf(tool: string, input: JsonObject): number {
  const asked = asNumber(input.yield_time_ms);
  if (tool === 'exec_command') return Math.min(asked ?? 10_000, 30_000);
  return Math.min(Math.max(asked ?? 0, input.chars ? 250 : 5000), 30_000);
}

/**
 * A legacy file has no other record of a script's commands. A paginated file logs each command when it exits, so
 * there the script's text only reveals the commands that are still running.
 */
export function readScript(memory: Memory, id: string, source: string): [Script, ...EventBody[]] {
  const uses = toolUsesIn(source);
  const events: EventBody[] = [];
  const steps = uses.flatMap(({ tool, input, sure }): ScriptStep[] => {
    if (tool !== 'exec_command' && tool !== 'write_stdin' && tool !== 'shell_command') return [];
    const step = { sure, waitsMs: tool === 'shell_command' ? Number.MAX_SAFE_INTEGER : waitOf(tool, input) };
    if (tool === 'write_stdin') return [{ ...step, jobId: asNumber(input.session_id)?.toString() }];
    const command = shellCommandIn(memory, input);
    const isPlaced = !('workdir' in input) || input.workdir !== undefined;
    if (!command || patchedFolder(command.line) !== undefined || (memory.paginated && !(sure && isPlaced)))
      return [step];
    const callId = events.length === 0 ? id : `${id}#${events.length + 1}`;
    events.push(startCommand(memory, callId, command));
    return [{ ...step, callId }];
  });
  const planned = uses.findLast(({ tool, sure }) => tool === 'update_plan' && sure);
  const shows = {
    exitCode: source.includes('.exit_code'),
    jobId: source.includes('.session_id'),
    wholeOutput: /text\(\w+\.output\)/.test(source),
  };
  return [
    { tool: 'script', id, startedAt: memory.at, steps, plan: planned && planIn(planned.input), shows },
    ...events,
  ];
}

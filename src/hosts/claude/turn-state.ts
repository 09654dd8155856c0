import type { EventBody } from '../../record/events.ts';
import type { Memory } from './memory.ts';

/** The end of a turn may be logged in up to three ways, and counts once. */
export function endTurn(memory: Memory, interrupted: boolean): EventBody[] {
  if (memory.phase === 'idle') return [];
  memory.phase = 'idle';
  return [{ kind: 'turnEnd', interrupted }];
}

/** Older releases may log no end at all. It shows once the client does something that it does only between turns. */
export function endUnmarkedTurn(memory: Memory): EventBody[] {
  return memory.phase === 'spoke' ? endTurn(memory, false) : [];
}

export function setPlanMode(memory: Memory, on: boolean): EventBody[] {
  if (memory.planMode === on) return [];
  memory.planMode = on;
  return [{ kind: 'planMode', on }];
}

import type { EventBody } from '../../../record/events.ts';

/** The part of a reader's memory that says where the turn stands. */
interface TurnState {
  phase: 'idle' | 'working' | 'spoke';
  planMode: boolean;
}

/** The end of a turn may be logged in up to three ways, and counts once. */
export function endTurn(memory: TurnState, interrupted: boolean): EventBody[] {
  if (memory.phase === 'idle') return [];
  memory.phase = 'idle';
  return [{ kind: 'turnEnd', interrupted }];
}

/** Older releases may log no end at all. It shows once the client does something that it does only between turns. */
export function endUnmarkedTurn(memory: TurnState): EventBody[] {
  return memory.phase === 'spoke' ? endTurn(memory, false) : [];
}

export function setPlanMode(memory: TurnState, on: boolean): EventBody[] {
  if (memory.planMode === on) return [];
  memory.planMode = on;
  return [{ kind: 'planMode', on }];
}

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

/** For a sign that means the end of a turn only if the agent spoke last, since some releases log no end at all. */
export function endUnmarkedTurn(memory: TurnState): EventBody[] {
  return memory.phase === 'spoke' ? endTurn(memory, false) : [];
}

export function setPlanMode(memory: Pick<TurnState, 'planMode'>, on: boolean): EventBody[] {
  if (memory.planMode === on) return [];
  memory.planMode = on;
  return [{ kind: 'planMode', on }];
}

import type { TaskStatus } from '../record/events.ts';
import type { Outcome } from '../shell/effects.ts';
import { paint } from './print.ts';

export function outcomeMark(outcome: Outcome): string {
  return { ok: paint('green', '✓'), failed: paint('red', '✗'), unknown: paint('yellow', '?') }[outcome];
}

export function taskMark(status: TaskStatus): string {
  return { done: paint('green', '[x]'), active: paint('yellow', '[>]'), open: '[ ]', dropped: paint('dim', '[-]') }[
    status
  ];
}

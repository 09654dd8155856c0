// The start tier: what a hook loads once the gate has no answer. It opens the store, and reads no transcript.
export { reportHookFailure } from './failures.ts';
export { beginHook, endHook, storeNewMessages } from './session-hook.ts';
export { atSessionEnd, atStart } from './start.ts';
export { keepSummary } from './summary.ts';

// The full tier: reading a transcript, writing a brief, and running programs.
export { takeHandoff } from '../handoff/take.ts';
export { applyChangesOf } from '../notes/relay/pending.ts';
export { closeSession } from './closing.ts';
export { afterCompaction, atResume, beforeCompaction, briefIfDue, catchUpRecord, refillSlot } from './compaction.ts';
export { enforceGuards } from './enforce.ts';
export { withStartCommands } from './start-commands.ts';
export { atTurnEnd } from './turn-end.ts';

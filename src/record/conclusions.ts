// What the agent, a subagent or a summary concluded, as an entry.

import type { Conclusions } from '../conclusions/claims.ts';
import { retracts } from '../conclusions/cues.ts';
import { statementsBy } from '../conclusions/sources.ts';
import type { Redact } from '../secrets/redact.ts';
import { printable } from '../text/printable.ts';
import type { NewEntry } from './calls.ts';
import type { Stamp } from './entry.ts';

const LONGEST_TEXT = 60_000;

/** `name` is a subagent's purpose, as the record keeps it. */
export function conclusionEntries(
  source: Conclusions['source'],
  text: string,
  stamp: Stamp,
  redact: Redact,
  name?: string,
): NewEntry[] {
  // A subagent's own replies stay out of its parent's record. Its report counts.
  if (stamp.agentId !== undefined) return [];
  const whole = printable(redact(text).slice(0, LONGEST_TEXT));
  const statements = statementsBy(source, whole);
  const takesBack = (source === 'agent' && retracts(whole)) || undefined;
  if (statements.length === 0 && !takesBack) return [];
  return [{ entry: { kind: 'conclusions', ...stamp, source, name, retracts: takesBack, statements } }];
}

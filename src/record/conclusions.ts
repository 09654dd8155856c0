// What the agent, a subagent or a summary concluded, as an entry.

import type { Conclusions } from '../conclusions/claims.ts';
import { retracts } from '../conclusions/cues.ts';
import { statementsBy } from '../conclusions/sources.ts';
import type { Redact } from '../secrets/redact.ts';
import { printable } from '../text/printable.ts';
import type { NewEntry } from './calls.ts';
import type { EntryOf, Stamp } from './entry.ts';

const LONGEST_TEXT = 60_000;

/** The brief that follows a summary never quotes it, so it is cut into statements only when they are first used. */
function summaryConclusions(text: string, stamp: Stamp): EntryOf<'conclusions'> {
  let statements: Conclusions['statements'] | undefined;
  return {
    kind: 'conclusions',
    ...stamp,
    source: 'summary',
    get statements() {
      statements ??= statementsBy('summary', text);
      return statements;
    },
    set statements(kept) {
      statements = kept;
    },
  };
}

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
  if (source === 'summary') return [{ entry: summaryConclusions(whole, stamp) }];
  const statements = statementsBy(source, whole);
  const takesBack = (source === 'agent' && retracts(whole)) || undefined;
  if (statements.length === 0 && !takesBack) return [];
  return [{ entry: { kind: 'conclusions', ...stamp, source, name, retracts: takesBack, statements } }];
}

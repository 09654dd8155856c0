import { composeBrief } from '../../src/brief/compose.ts';
import { reader } from '../../src/hosts/claude/reader.ts';
import { Fold } from '../../src/record/fold.ts';
import { conversationOf, emptyRecord } from '../../src/record/record.ts';
import { stateOf } from '../../src/record/state.ts';
import { createRedactor } from '../../src/secrets/redact.ts';
import { Passage } from '../../src/text/passage.ts';

export const RULES = { redact: createRedactor([]), commands: { checks: [], actions: [] } };

/** `session` is a Claude Code builder, or `{ events }`. */
export function recordOf(session) {
  const fold = new Fold(emptyRecord('', -1), RULES);
  const [conversation, read] = [conversationOf(fold.record, undefined), reader(undefined)];
  for (const event of session.events ?? session.records.flatMap(read.read)) fold.add(event, conversation);
  fold.finish();
  return fold.record;
}

/** The situation of a session whose files are all on the disk, as it left them. */
export function situationOf(session, overrides = {}) {
  const state = stateOf(recordOf(session), RULES);
  const present = [...state.files.values()].filter(({ change }) => change !== 'deleted');
  return {
    root: '/home/dev/shop',
    folder: '/home/dev/shop',
    home: '/home/dev',
    modifiedAt: new Map(present.map(({ path, changedAt = 0 }) => [path, changedAt])),
    drifts: new Map(),
    documents: [],
    state,
    notes: [],
    summary: new Passage((state.justCompacted && state.compactions.at(-1).summary) || ''),
    keptPromptBytes: 0,
    reloaded: [],
    gaps: [],
    command: { program: 'dogear', selector: '' },
    zoneOffset: () => 0,
    budget: 5000,
    ...overrides,
  };
}

export function briefOf(session, overrides = {}) {
  const situation = situationOf(session, overrides);
  const occasion = { occasion: 'compaction', number: situation.state.compactions.length + 1, subagent: false };
  return composeBrief(situation, occasion).text;
}

/** The events come a second apart, from 09:00. */
export function briefOfEvents(events, overrides = {}) {
  const start = Date.UTC(2027, 2, 2, 9);
  return briefOf({ events: events.map((event, index) => ({ at: start + index * 1000, ...event })) }, overrides);
}

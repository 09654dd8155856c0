import { composeBrief } from '../../src/brief/compose.ts';
import { reader } from '../../src/hosts/claude/reader.ts';
import { Fold } from '../../src/record/fold.ts';
import { conversationOf, emptyRecord } from '../../src/record/record.ts';
import { stateOf } from '../../src/record/state.ts';
import { createRedactor } from '../../src/secrets/redact.ts';

export const RULES = { redact: createRedactor([]), commands: { checks: [], actions: [] } };

export function recordOf(session) {
  const fold = new Fold(emptyRecord('', -1), RULES);
  const [conversation, read] = [conversationOf(fold.record, undefined), reader(undefined)];
  for (const record of session.records) for (const event of read.read(record)) fold.add(event, conversation);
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

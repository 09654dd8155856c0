import fc from 'fast-check';
import { expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/claude/transcripts.ts';
import { claudeSession } from '../../support/claude-session.ts';
import { eventsOf } from './read.ts';

const STEPS = [
  (s) => s.prompt('Go.', { permissionMode: 'plan' }),
  (s) => s.reply('Done.'),
  (s) => s.queued('Also this.'),
  (s) => s.queueOperation('enqueue', 'And this.').bash('ls', 'BODY').queueOperation('remove'),
  (s) => s.read('a.ts', 'BODY').edit('a.ts', 'BODY', 'BODY 2', 'BODY').write('b.ts', 'BODY'),
  (s) => s.background('npm test', `b${s.now}`),
  (s) => s.background('npm test').finish(),
  (s) => s.call('Bash', { command: 'curl -u BODY' }),
  (s) => s.tool('TaskCreate', {}, '', { task: { id: `${s.now}`, subject: 'A task' } }),
  (s) => s.user('<bash-input>ls</bash-input>').user('<bash-stdout>BODY</bash-stdout>'),
  (s) => s.prompt('Oops.').rewind().attachment({ type: 'hook_success' }).prompt('Again.'),
  (s) => s.compaction('BODY'),
];

test('stopping after every record changes nothing', () => {
  const property = fc.property(fc.array(fc.constantFrom(...STEPS), { minLength: 15, maxLength: 30 }), (steps) => {
    const session = claudeSession();
    for (const step of steps) step(session);
    let memory: unknown;
    const events = session.records.flatMap((record) => {
      const reader = transcripts.reader(memory);
      const read = reader.read(record);
      memory = JSON.parse(JSON.stringify(reader.memory()));
      return read;
    });
    expect(events).toEqual(eventsOf(session));
    expect(JSON.stringify(memory)).not.toContain('BODY');
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('memory stays small over 200 compactions', () => {
  const session = claudeSession();
  for (let round = 0; round < 200; round++) for (const step of STEPS) step(session);
  const reader = transcripts.reader(undefined);
  const events = session.records.flatMap((record) => reader.read(record));
  expect(events.filter(({ kind }) => kind === 'compaction')).toHaveLength(200);
  expect(JSON.stringify(reader.memory()).length).toBeLessThan(20_000);
});

test.each([null, {}, { ...transcripts.reader(undefined).memory(), turns: [1] }])(
  'unusable memory %# asks for a rebuild',
  (memory) => {
    expect(transcripts.reader(memory)).toBeUndefined();
  },
);

test('a field of any wrong type neither throws nor spoils the memory', () => {
  const session = claudeSession();
  for (const step of STEPS) step(session);
  const lines = session.toString().trim().split('\n');
  const keys = new Set([...session.toString().matchAll(/"(\w+)":/g)].map((match) => match[1]));
  for (const key of keys) {
    for (const wrong of [null, 7, 'x', [null], { toString: 1 }]) {
      const reader = transcripts.reader(undefined);
      for (const line of lines) reader.read(JSON.parse(line, (name, value) => (name === key ? wrong : value)));
      expect(transcripts.reader(JSON.parse(JSON.stringify(reader.memory()))), key).toBeDefined();
    }
  }
});

import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextAt } from '../../src/context.ts';
import { projectAt } from '../../src/disk/project.ts';
import { claude } from '../../src/hosts/claude/index.ts';
import { loadSession } from '../../src/session/load.ts';
import { claudeSession } from '../support/claude-session.ts';
import { facts, readIn as readAs } from '../support/read-in-parts.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox();
const project = projectAt(box.project);
const readIn = (parts) => readAs('claude', parts);

const hash = (index) => (0xa000000 + index).toString(16);
const STEPS = [
  (session, n) => session.reply('Done. More?').prompt(`Не трогай модуль ${n} 🙂`),
  (session, n) => session.queued(`Also rule ${n}.`),
  (session, n) => session.read(`f${n % 5}.ts`, 'text').edit(`f${n % 3}.ts`),
  (session, n) =>
    session.bash(`git commit -m "$(cat <<'EOF'\nStep ${n}\n\nBody\nEOF\n)"`, `[main ${hash(n)}] Step ${n}`),
  (session, n) => session.bash('npm test', n % 2 ? 'Tests  1 failed' : 'Tests  4 passed', n % 2),
  (session, n) => session.todos({ [`Task ${n}`]: n % 2 ? 'completed' : 'pending' }),
  (session, n) =>
    session
      .background('npm run build', `b${n}`)
      .bash('ls')
      .finish(`b${n}`, n % 2),
  (session, n) =>
    session
      .reply('Done.')
      .rewind(1 + (n % 2))
      .prompt(`Instead do ${n}.`),
  (session) => session.compaction(),
];

test('reading in any split of bytes and hook runs equals reading at once', async () => {
  const stories = fc.array(fc.tuple(fc.nat(STEPS.length - 1), fc.nat(50)), { maxLength: 40, size: 'max' });
  await fc.assert(
    fc.asyncProperty(stories, fc.array(fc.nat(1000), { maxLength: 8 }), async (steps, cuts) => {
      const session = steps.reduce((built, [step, n]) => STEPS[step](built, n), claudeSession().prompt('Go.'));
      const bytes = Buffer.from(session.toString());
      const offsets = [
        0,
        ...cuts.map((cut) => Math.floor((cut / 1000) * bytes.length)).sort((a, b) => a - b),
        bytes.length,
      ];
      const parts = offsets.slice(1).map((end, index) => bytes.subarray(offsets[index], end));
      expect(facts(await readIn(parts))).toEqual(facts(await readIn([bytes])));
    }),
    { numRuns: 40 },
  );
});

function longSession(compactions) {
  const session = claudeSession().prompt('Never touch the ledger.').write('first.ts');
  for (let round = 0; round < compactions; round++) {
    session.reply('Done.').prompt(`Work on part ${round}. ${'It has more to it than that. '.repeat(20)}`);
    for (let step = 0; step < 12; step++)
      session.edit(`src/p${round % 40}/f${step}.ts`).bash(`pytest t${step}.py`, '1 passed in 0.1s');
    session
      .bash('git commit -am Part', `[main ${hash(round)}] Part ${round}`)
      .todos({ [`Part ${round}`]: 'completed' })
      .compaction();
  }
  return session;
}

test('after 200 compactions the record is small, and knows the first prompt and every action', async () => {
  const { state, stored } = await readIn([longSession(200).toString()]);
  expect(readFileSync(stored.paths.record()).length).toBeLessThan(1 << 19);
  expect(state.messages[0].text).toBe('Never touch the ledger.');
  expect(state.actions.map(({ receipt }) => receipt)).toEqual(Array.from({ length: 200 }, (_, index) => hash(index)));
  expect(state.files.get('/home/dev/shop/first.ts').change).toBe('created');
  expect([state.compactions.length, state.todos.doneEarlier.length]).toEqual([200, 199]);
});

test('only what is new is read, and a recent rewind needs no rebuild', async () => {
  const session = longSession(30);
  const before = session.toString();
  const added = session.rewind().prompt('Do it another way.').toString().slice(before.length);
  const loaded = await readIn([before, added]);
  expect([loaded.newBytes, loaded.rebuilt]).toEqual([added.length, false]);
  expect(loaded.state.messages.at(-2).text).toContain('part 28.');
});

test('a rewind past what was thinned brings back what the undone turns had hidden', async () => {
  const session = claudeSession()
    .prompt('Go.')
    .bash('npm test', 'Tests  1 failed', 1)
    .reply('It fails.')
    .prompt('Mend it.');
  session.bash('npm test', 'Tests  4 passed').bash('git commit -am Mend', '[main 4be91c2] Mend');
  for (let index = 0; index < 700; index++) session.edit(`f${index}.ts`);
  const before = session.reply('Mended.').toString();
  const { state } = await readIn([before, session.rewind().prompt('Leave it.').toString().slice(before.length)]);
  expect(state).toMatchObject({ checks: [{ outcome: 'failed' }], actions: [{ receipt: '4be91c2' }] });
  expect([...state.files.values()].filter(({ change }) => change)).toEqual([]);
});

test('a mutated transcript never throws', async () => {
  const text = STEPS.reduce((built, step, n) => step(built, n), claudeSession().prompt('Go.')).toString();
  const values = [...text.matchAll(/(?<=":)(?:"[^"\\]*"|\d+|true|false|null)/g)];
  const mutation = fc.tuple(
    fc.nat(values.length - 1),
    fc.constantFrom('null', '7', '1e300', '[]', '{}', '""', '[null]', '"', '\n', '"__proto__"'),
  );
  const session = { host: claude, id: 'mutated', project, transcript: box.write('../mutated.jsonl', '') };
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(mutation, { minLength: 5, maxLength: 40, selector: ([index]) => index }),
      async (mutations) => {
        const mutated = mutations
          .sort(([a], [b]) => b - a)
          .reduce(
            (result, [index, value]) =>
              result.slice(0, values[index].index) +
              value +
              result.slice(values[index].index + values[index][0].length),
            text,
          );
        writeFileSync(session.transcript, mutated);
        const { gaps } = await loadSession(session, await contextAt(box.project, box.env));
        expect(gaps.filter((gap) => !gap.endsWith('could not be read.'))).toEqual([]);
      },
    ),
  );
});

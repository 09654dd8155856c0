import { utimesSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { piSession } from '../../support/pi-session.ts';
import { facts, readIn } from '../../support/read-in-parts.ts';
import { sandbox } from '../../support/sandbox.ts';

/** Reads the session with a hook after every line, which must give what reading it at once does. */
async function stateOf(session) {
  const whole = await readIn('pi', [session.toString()]);
  const lines = session.records.map((record) => session.toString([record]));
  expect(facts(await readIn('pi', lines))).toEqual(facts(whole));
  const of = (kind, field) => whole.record.entries.filter((entry) => entry.kind === kind).map((entry) => entry[field]);
  return {
    words: of('user', 'text'),
    checks: of('check', 'outcome'),
    receipts: of('action', 'receipt'),
    writes: of('write', 'path'),
    summaries: of('compaction', 'summary'),
  };
}

function begun() {
  const session = piSession({ folder: '/shop' }).prompt('Add refunds.').reply('How?');
  return { session, fork: session.leaf };
}

test('going back forgets the words and checks of a branch, but not what it changed or sent', async () => {
  const { session, fork } = begun();
  session.prompt('As vouchers.').edit('a.js').bash('npm test', '1 passed');
  session.bash('git commit -am Vouchers', '[main 4be91c2] Vouchers').reply('Done.').prompt('Thanks.').reply('Welcome.');
  session.goTo(fork).prompt('As cash.').reply('I will.');
  expect(await stateOf(session)).toMatchObject({
    words: ['Add refunds.', 'As cash.'],
    checks: [],
    receipts: ['4be91c2'],
    writes: ['/shop/a.js'],
  });
});

test('a return to a branch brings it back with its summary, and counts each action once', async () => {
  const { session, fork } = begun();
  session.prompt('As vouchers.').bash('npm test', '1 passed').bash('git commit -am V', '[main 4be91c2] V');
  const vouchers = session.reply('Done.').compaction('Vouchers so far.').leaf;
  session.goTo(fork).prompt('As cash.').edit('cash.js').bash('npm test', 'FAIL cash', 1).compaction('Cash so far.');
  session.goTo(vouchers).add('branch_summary', { summary: 'Tried cash.' }).prompt('Ship it.');
  expect(await stateOf(session)).toEqual({
    words: ['Add refunds.', 'As vouchers.', 'Ship it.'],
    checks: ['ok'],
    receipts: ['4be91c2'],
    writes: ['/shop/cash.js'],
    summaries: ['Vouchers so far.'],
  });
});

test('going back into a turn keeps its start, and the result of a call that was under way', async () => {
  const { session } = begun();
  session.prompt('As cash.').bash('npm test', '1 passed').bash('git commit -am C', '[main 4be91c2] C');
  const call = session.records.at(-2).id;
  session.bash('npm run lint', 'error', 1).reply('It fails.').goTo(call).bash('npm run build', 'built');
  expect(await stateOf(session)).toMatchObject({
    words: ['Add refunds.', 'As cash.'],
    checks: ['ok', 'ok'],
    receipts: ['4be91c2'],
  });
});

test('after a return, a check is out of date by an edit that the other branch left on the disk', () => {
  const box = sandbox({ git: true });
  box.write('cash.js', 'old\n');
  box.git('add', '.');
  box.git('commit', '--message', 'Start');
  const session = piSession({ folder: box.project, start: Date.now() - 60_000 })
    .prompt('Add refunds.')
    .reply('How?');
  const fork = session.leaf;
  const tested = session.prompt('As vouchers.').bash('npm test', '1 passed').reply('Done.').leaf;
  const edited = new Date(session.goTo(fork).prompt('As cash.').edit('cash.js').now - 1500);
  utimesSync(box.write('cash.js', 'new\n'), edited, edited);
  session.reply('Done.').goTo(tested).prompt('Ship it.');
  const { checks } = box.json(['status', '--transcript', box.write('../session.jsonl', session.toString())]);
  expect(checks).toMatchObject([{ outcome: 'ok', changedSince: [expect.stringContaining('cash.js')] }]);
});

test('a new root leaves everything before it', async () => {
  const { session } = begun();
  expect((await stateOf(session.goTo(null).prompt('Add discounts.'))).words).toEqual(['Add discounts.']);
});

test('a damaged line is no rewind', async () => {
  const { session } = begun();
  session.prompt('As cash.').records.splice(2, 1);
  expect((await stateOf(session)).words).toEqual(['Add refunds.', 'As cash.']);
});

test('an entry whose ids come after its data is part of the path', async () => {
  const { session, fork } = begun();
  session.prompt('As vouchers.').goTo(fork).add('custom');
  session.records.push({ data: { id: 'x', parentId: 'y' }, ...session.records.pop() });
  expect((await stateOf(session.prompt('As cash.'))).words).toEqual(['Add refunds.', 'As cash.']);
});

test('after any moves, the words are those on the path to the last entry', async () => {
  const moves = fc.array(fc.option(fc.nat(), { freq: 2 }), { minLength: 3, maxLength: 7 });
  const property = fc.asyncProperty(moves, async (targets) => {
    const { session } = begun();
    for (const [index, target] of targets.entries()) {
      if (target !== null) session.goTo(session.records[1 + (target % (session.records.length - 1))].id);
      session.prompt(`Change part ${index}.`).reply('Changed.');
    }
    const words = [];
    for (let entry = session.records.at(-1); entry; entry = session.records.find(({ id }) => id === entry.parentId))
      if (entry.message.role === 'user') words.unshift(entry.message.content[0].text);
    expect((await stateOf(session)).words).toEqual(words);
  });
  await fc.assert(property, { seed: 1, numRuns: 12, endOnFailure: true });
});

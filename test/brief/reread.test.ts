import { describe, expect, test } from 'vitest';
import { Passage } from '../../src/text/passage.ts';
import { claudeSession } from '../support/claude-session.ts';
import { scene } from '../support/scene.ts';
import { briefOf } from '../support/situation.ts';

const started = () => claudeSession().prompt('Add refunds.');
const listed = (brief) => brief.split('Worth rereading when needed:\n')[1].split('\n\n')[0].trimEnd().split('\n');
const LONG = '\n'.repeat(400);
function readMany(session, amount) {
  for (let index = 0; index < amount; index++) session.read(`src/f${index}.ts`);
  return session;
}

test('it is five files at most, ranked, with no secret file', () => {
  const session = readMany(started(), 20).read('src/f3.ts', LONG, [20, 95]).read('src/f3.ts', LONG, [90, 120]);
  expect(listed(briefOf(session.read('.env')))).toEqual([
    '- src/f3.ts:20-120',
    '- src/f19.ts',
    '- src/f18.ts',
    '- src/f17.ts',
    '- src/f16.ts',
  ]);
});

test('it shrinks when compactions pass with no edit', () => {
  const session = readMany(started().edit('src/a.ts'), 12);
  expect(listed(briefOf(session.compaction()))).toHaveLength(5);
  const brief = briefOf(session.read('src/g.ts').compaction().read('src/h.ts'));
  expect(listed(brief)).toHaveLength(3);
  expect(brief).toContain('3 compactions have passed with no file edited.');
});

describe('the summary', () => {
  const session = () => readMany(started().read('src/tax/rates.ts').read('src/old/table.ts'), 130);
  const FILLER = 'Much else was looked into along the way. '.repeat(300);

  test.each([
    ['Next: finish `rates.ts`.'],
    ['<task_state>Дальше правим tax/rates.ts:40</task_state>'],
    ['次はrates.tsを直す。'],
    ['## Relevant files\n- C:\\shop\\src\\tax\\rates.ts'],
  ])('brings back a file that it ends on, and not one that it opens with: %s', (ending) => {
    const lines = listed(briefOf(session(), { summary: new Passage(`Read table.ts. ${FILLER}${ending}`) }));
    expect(lines[0]).toBe('- src/tax/rates.ts');
    expect(lines.join()).not.toContain('table.ts');
  });

  test('does not bring back a file that was deleted', () => {
    const summary = new Passage('Removed rates.ts.');
    const brief = briefOf(session().bash('rm src/tax/rates.ts'), { summary, modifiedAt: undefined });
    expect(listed(brief).join()).not.toContain('rates.ts');
  });

  test('can name a file that was never opened, if the project has it', () => {
    const it = scene();
    for (const path of ['src/tax.ts', 'docs/fees.md', 'id_rsa.pem', '../outside.md']) it.put(path, 'x\n');
    it.session.prompt('Add refunds.').read('src/cart.ts', it.put('src/cart.ts', 'x\n'));
    it.session.compaction('Next: id_rsa.pem, ../outside.md, missing.ts, then docs/fees.md and tax.ts.');
    const { reread } = JSON.parse(it.box.run(['brief', '--transcript', it.save(), '--json']).stdout);
    expect(reread.map(({ path }) => path)).toEqual(['src/tax.ts', 'docs/fees.md', 'src/cart.ts']);
  });
});

describe('lines', () => {
  const text = `import a\n${'\n'.repeat(198)}total\n`;

  test('are those of the work, and not of an import added after it', () => {
    const session = started().edit('src/a.ts', 'total', 'sum', text).edit('src/a.ts', 'import a', 'import b', text);
    expect(listed(briefOf(session))).toEqual(['- src/a.ts:200: being edited']);
  });

  test('go once the work has moved on', () => {
    const session = started().edit('src/a.ts', 'total', 'sum', text);
    for (let index = 0; index < 30; index++) session.read('src/b.ts');
    expect(listed(briefOf(session))).toEqual(['- src/b.ts', '- src/a.ts']);
  });
});

test('a change on disk is told even if the list has no room for the file', () => {
  const drifts = new Map([['/home/dev/shop/src/f0.ts', { drift: 'changed', at: 0 }]]);
  const brief = briefOf(readMany(started(), 9), { drifts, summary: new Passage('All is well with f8.ts.') });
  expect(listed(brief)).toHaveLength(5);
  expect(brief).toContain('Changed on disk since the agent saw them: src/f0.ts.');
});

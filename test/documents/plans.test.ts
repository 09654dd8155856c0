import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPlan } from '../../src/documents/plans/read-plan.ts';
import { Failure } from '../../src/runtime/failure.ts';

async function summary(text, path = 'plan.md') {
  const { items } = await readPlan(path, text);
  return items
    .map((item) => `${'>'.repeat(item.depth)}${item.status}${item.optional ? '?' : ''} ${item.title}`)
    .join('; ');
}

const MARKDOWN = [
  ['bullets and numbers', '- [x] A\n* [X] B\n+ [ ] C\n\n1. [ ] D\n2) [x] E', 'done A; done B; open C; open D; done E'],
  ['sloppy boxes', '- [] A\n- [ x] B\n-[x] C\n\n[ ] D\n☑ E', 'open A; done B; done C; open D; done E'],
  ['nesting', '- [ ] A\n\t- [x] B\n\t\t- [ ] C\n- note\n  - [ ] D', 'open A; >done B; >>open? C; open D'],
  ['an indented list', '# Plan\n\n\t- [x] A\n\t- [ ] B', 'done A; open B'],
  ['Kiro', '- [-] 1. A\n- [x] 1.1 B\n- [ ]* 1.2 C\n- [ ] 2. D', 'active 1. A; >done 1.1 B; >open? 1.2 C; open 2. D'],
  [
    'words beside a box',
    '- [ ] ~~A~~\n- [ ] B (in progress)\n- [ ] C\n  Status: skipped',
    'dropped A; active B (in progress); dropped C',
  ],
  ['code and comments', '```\n- [ ] A\n```\n<!--\n- [ ] B\n-->\n- [x](a.md)\n- [P] C\n\nTick [x] it.', ''],
  ['a details block', '<details>\n- [x] A\n<!-- - [ ] B -->\n</details>', 'done A'],
  ['markup', '- [ ] **Edit** `a_*.ts`, __init__.py\n  and [docs](x.md)', 'open Edit a_*.ts, __init__.py and docs'],
  [
    'headings',
    '## Phase 1: A ✅\n## Phase 2: B (in progress)\n## Phase 3: Review\n## Notes',
    'done Phase 1: A; active Phase 2: B; open Phase 3: Review',
  ],
  [
    'status lines',
    '# P\nStatus: active\n## A\n**Status:** Not started\n## B\n- Status: partly done',
    'open A; active B',
  ],
  ['headings that repeat their boxes', '## Phase 1 ✅\n- [x] A\n## Phase 2\n- [ ] B', 'done A; open B'],
  [
    'headings that add to their boxes',
    '## Phase 1\n- [ ] A\n**Status:** complete\n## Phase 2\n- [x] B',
    'done Phase 1; >open? A; done Phase 2; >done B',
  ],
  ['a note of the current step', '- [x] Step 1\n- [ ] Step 2\n\n**Currently in Step 2**', 'done Step 1; active Step 2'],
  [
    'tables',
    '| # | Task | Status |\n|-|-|-|\n| 1 | A | ✅ |\n| 2 | B | ⏳ In progress |\n| 3 | C | ❌ Deferred |\n| 4 | D | |',
    'done A; active B; dropped C; open D',
  ],
  ['a board', '## Doing\n- A\n## Done\n- B\n## To do\n- None', 'active A; done B'],
  ['symbols in a list', '1. ✅ A\n2. 🚧 B\n3. ⬜ C', 'done A; active B; open C'],
  ['a finished story', '# Story\n## Status\nDone\n## Tasks\n- [x] A\n- [ ] B', 'done A; open? B'],
  [
    'front-matter todos',
    '---\ntodos:\n  - content: Fix: A\n    status: in_progress\n  - content: B\n    status: cancelled\n---',
    'active Fix: A; dropped B',
  ],
  ['a task file', '---\nid: 7\ntitle: A\nstatus: In Progress\n---\n- [ ] B', 'active A; >open B'],
  ['a task file not yet begun', '---\nid: 7\ntitle: A\nstatus: To Do\n---\n- [ ] B', 'open B'],
  ['steps with no status', '## Step 1: Read\n## Step 2: Complete\n1. Do it', ''],
  ['a template', '## Task 1\nStatus: ✅ Done | ❌ Not done\n- [ ] A', 'open A'],
  ['a table of support', '| Browser | Status |\n|-|-|\n| A | ✅ |\n| B | ❌ |', ''],
  ['a README', '## ✅ Features\n- ✅ Fast\n- ❌ Big\n## Use\n| Route | Status |\n|-|-|\n| / | 200 |', ''],
  ['a decision record', '---\ntitle: Use cents\nstatus: accepted\n---', ''],
];

const task = (title, status, subtasks = []) => ({ title, status, subtasks });
const tasks = [task('A', 'in-progress', [task('B', 'done')]), task('C', 'deferred')];
const DATA = [
  ['prd.json', '{"userStories": [{"title": "A", "passes": true}, {"title": "B", "passes": false},]}', 'done A; open B'],
  ['tasks.json', JSON.stringify({ tasks }), 'active A; >done B; dropped C'],
  [
    'tasks.json',
    JSON.stringify({ master: { tasks }, later: { tasks: [task('D', 'pending')] } }),
    'active A; >done B; dropped C; open D',
  ],
  ['tasks.json', '{"tasks": [{"label": "build", "type": "shell"}]}', ''],
  [
    'issues.jsonl',
    [
      [1, 'open'],
      [1, 'closed'],
      [2, 'tombstone'],
      [3, 'hooked'],
    ]
      .map(([id, status]) => JSON.stringify({ id, title: `I${id}`, status }))
      .join('\n'),
    'done I1; open I3',
  ],
];

test.each(MARKDOWN)('reads %s, also as saved on Windows', async (_, text, items) => {
  expect(await summary(text)).toBe(items);
  expect(await summary(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toBe(items);
});

test.each(DATA)('reads %s', async (path, text, items) => expect(await summary(text, path)).toBe(items));

test("gives the plan's title, and each item's line and text", async () => {
  expect(await readPlan('plan.md', '---\na: [\n---\n# Refunds\n- [ ] A\n  - in cents\n- [x] B\n\nAfterword')).toEqual({
    title: 'Refunds',
    items: [
      { title: 'A', status: 'open', line: 5, depth: 0, body: '- in cents' },
      { title: 'B', status: 'done', line: 7, depth: 0 },
    ],
  });
});

test('names the line of a JSON mistake', async () => {
  await expect(readPlan('prd.json', '{\n"a": 1\n"b": 2}')).rejects.toThrow(
    'prd.json is not valid JSON at line 3: comma expected',
  );
  await expect(readPlan('issues.jsonl', '{}\n<<<<<<<')).rejects.toThrow('line 2');
});

test('past a limit, says so and gives no partial count', async () => {
  const deep = (levels) => Array.from({ length: levels }, (_, level) => `${'  '.repeat(level)}- [ ] A`).join('\n');
  expect((await readPlan('a.md', deep(49))).items).toHaveLength(49);
  expect(await readPlan('a.md', deep(50))).toEqual({ items: [], skipped: 'nested too deeply' });
  expect(await readPlan('a.md', '- [ ] A\n'.repeat(200_000))).toEqual({ items: [], skipped: 'too large' });
});

test('a YAML list that holds itself is read once', async () => {
  expect(await summary('---\ntodos: &all\n  - { title: A, status: done, subtasks: *all }\n---')).toBe('done A');
});

test('a damaged plan gives well-formed items or a named failure', async () => {
  const samples = [...MARKDOWN.map(([, text]) => ['plan.md', text]), ...DATA];
  const noise = fc.oneof(fc.string({ unit: 'binary', maxLength: 4 }), fc.constantFrom(...'\n\t[]{}|#-*`~"'));
  const edits = fc.array(fc.tuple(fc.nat(200), fc.nat(5), noise), { maxLength: 6 });
  const property = fc.asyncProperty(fc.constantFrom(...samples), edits, async ([path, clean], changes) => {
    const text = changes.reduce((all, [at, cut, added]) => all.slice(0, at) + added + all.slice(at + cut), clean);
    const plan = await readPlan(path, text).catch((error) => {
      if (path === 'plan.md' || !(error instanceof Failure)) throw error;
      return { items: [] };
    });
    for (const { title } of plan.items) expect(title).toMatch(/^\S(?:.*\S)?$/);
  });
  await fc.assert(property, { numRuns: 2000 });
});

const table = (header, ...rows) => [header, header.replace(/[^|]+/g, '-'), ...rows].map((row) => `|${row}|\n`).join('');

describe.each([
  ['a tally', table('Status|Count', 'Done|1', 'In progress|0', 'To do|1')],
  [
    'a tally with more columns',
    table('Status|Tasks|Share|Notes', '✅ Done|1|50%|', '🚧 Active|0|0%|', 'Open|1|50%|Soon'),
  ],
  ['a tally that starts with the count', table('Items|State', '1|done', '0|blocked', '1|open')],
  ['a tally in another language', table('Status|Anzahl', 'erledigt|1', 'in Arbeit|0', 'offen|1')],
  ['a legend', table('Status|Meaning', 'Done|Merged', 'WIP|Has a branch', 'Todo|Nobody has it')],
  ['counts by area', table('Area|Tasks|Done|Progress', 'Shop|2|1|50%')],
])('%s', (_name, tally) => {
  test.each([
    ['a list', '- A\n  Status: done\n- B\n  Status: todo'],
    ['boxes', '- [x] A\n- [ ] B'],
    ['headings', '## A\nStatus: done\n## B\nStatus: todo'],
    ['a table', table('Task|Status', 'A|done', 'B|todo')],
  ])('beside %s adds no items', async (_form, items) => {
    expect(await summary(`# Work\n\n${tally}\n${items}`)).toBe('done A; open B');
  });
});

test.each([
  table('Status|Task', 'done|A', 'todo|B'),
  table('Status|#|Task', 'done|1|A', 'todo|2|B'),
  table('Phase|Tasks|Status', 'A|4|done', 'B|2|todo'),
])('a table of work is no tally: %j', async (text) => {
  expect(await summary(text)).toBe('done A; open B');
});

test.each([
  ['Done except the guide', 'active'],
  ['Complete, but slow', 'active'],
  ['Done (pending review)', 'active'],
  ['Done - needs tests', 'active'],
  ['Implemented; docs missing', 'active'],
  ['✅ sketched, not built', 'active'],
  ['✅ on the web, not yet on phones', 'active'],
  ['Done?', 'active'],
  ['Done (2031-04-02)', 'done'],
  ['Done: retries all except 404', 'done'],
  ['Fixed: missing import', 'done'],
  ['Closed, not a bug', 'done'],
  ['Done, nothing remaining', 'done'],
  ['Done, 0 tasks remaining', 'done'],
  ['✅ live', 'done'],
])('the status %j is %s', async (words, status) => {
  expect(await summary(table('Task|Status', `A|${words}`, 'B|todo'))).toBe(`${status} A; open B`);
  expect(await summary(`## A\nStatus: ${words}\n## B\nStatus: todo`)).toBe(`${status} A; open B`);
});

test("a reservation counts after a heading's mark, and not in its title", async () => {
  expect(await summary('## Step 1: Tax ✅ (except exports)\n## Step 2: ✅ Log all, except health checks')).toBe(
    'active Step 1: Tax; done Step 2: Log all, except health checks',
  );
});

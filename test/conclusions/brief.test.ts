import { describe, expect, test } from 'vitest';
import { briefOfEvents, recordOf } from '../support/situation.ts';

const ask = (text) => [{ kind: 'turn' }, { kind: 'user', form: 'prompt', text }];
const answer = (text) => [
  { kind: 'reply', text },
  { kind: 'turnEnd', interrupted: false },
];
const edit = (name) => ({ kind: 'write', callId: name, path: `/home/dev/shop/${name}`, change: 'edited' });
const compaction = (summary) => ({ kind: 'compaction', summary });
const START = [{ kind: 'place', folder: '/home/dev/shop' }, ...ask('Add partial refunds to the shop')];
const LATER = [...ask('Now do the export'), edit('export.ts')];

function learned(events, summary = 'The user wants partial refunds, and then an export.') {
  const brief = briefOfEvents([...START, ...events, ...LATER, compaction(summary)]);
  return /Learned along the way:\n([\s\S]*?)\n\n/.exec(brief)?.[1] ?? '';
}

const FLAKY = 'The two failures in ledger.test.ts are there on main too.';

describe("the agent's conclusions", () => {
  test('one that the summary lacks is quoted whole, with its time', () => {
    expect(learned(answer(`${FLAKY} Let me go on with the model.`))).toBe(`- The agent, 09:00: "${FLAKY}"`);
  });

  test('one that the summary has, in other words, is left out', () => {
    expect(learned(answer(FLAKY), 'Refunds. Main has the same failures in ledger.test.ts.')).toBe('');
  });

  test.each([
    'Die Ursache ist, dass parseAmount das Komma als Tausendertrenner liest.',
    '原因は parseAmount がカンマを桁区切りとして読むことでした。',
    'Причина в том, что parseAmount читает запятую как разделитель тысяч.',
  ])('needs no English: %s', (text) => {
    expect(learned([edit('parse.ts'), ...answer(text)])).toContain(text);
  });

  test.each([
    ['an announcement', "I'll move parseAmount into money_utils.ts next."],
    ['a proposal', 'We could move parseAmount into money_utils.ts instead.'],
    ['a question', 'Does parseAmount belong in money_utils.ts or in the model?'],
    ['a passing state', 'All 12 tests of money_utils.ts pass.'],
    ['a note on progress', 'Most of the callers of parseAmount in money_utils.ts are done.'],
    ['a state of the moment', 'The stub_gateway is not running on port 4010 at all.'],
    ['a fault that had just been found', 'Bug found in money_utils.ts: the bug was that parseAmount drops the sign.'],
    ['an option', '## Options\n- parseAmount lives in money_utils.ts from here on'],
    ['a lead-in', 'The new parseAmount in money_utils.ts reads:\n```\nparseAmount(text)\n```'],
    ['a sentence that leans on another', 'That is why parseAmount lives in money_utils.ts.'],
    ['a fault that was followed by edits', 'There is a bug in parseAmount of money_utils.ts.'],
    ['a tour of the code before it was edited', 'How it works:\n- parseAmount calls splitCents in money_utils.ts'],
  ])('%s is none', (_, text) => {
    expect(learned(answer(text))).toBe('');
  });

  test('a sentence keeps its "but"', () => {
    const text = 'The sandbox accepts negative_amounts. But the live gateway rejects them.';
    expect(learned(answer(text))).toContain(text);
  });

  test('a part of a list is marked as a part', () => {
    const items = ['Kept ledger_id on the row on purpose', `Wrote ${'a long line '.repeat(30)}`];
    const text = learned([edit('model.ts'), ...answer(`The model:\n${items.map((item) => `- ${item}`).join('\n')}`)]);
    expect(text).toContain('"The model: […] Kept ledger_id on the row on purpose […]"');
  });

  test('a later word on the same subject wins', () => {
    const text = learned([
      ...answer('The root cause is the stale price_cache in checkout.'),
      ...ask('Look again please'),
      ...answer('The price_cache is not the cause, because checkout bypasses it.'),
    ]);
    expect(text).toContain('is not the cause');
    expect(text).not.toContain('stale');
  });

  test('a retraction takes back what was said last, whatever its words', () => {
    const events = [...answer('The root cause is the stale price_cache in checkout.'), ...ask('Sure?')];
    expect(learned([...events, ...answer('I was wrong, sorry.')])).toBe('');
  });

  test.each([
    "Hmm, that's not it.",
    'They go away with my change stashed, so I did break it.',
    'So ledger.test.ts may not be failing on main?',
    'Auf main treten die failures in ledger.test.ts vielleicht doch nicht auf?',
  ])('a later "%s" withdraws it', (text) => {
    expect(learned([{ kind: 'reply', text: FLAKY }, ...answer(text)])).not.toContain('main too');
  });

  test('so does a correction by the user', () => {
    expect(learned([...answer(FLAKY), ...ask('No, you broke them')])).toBe('');
  });

  test('one that the user took up is left out', () => {
    const events = answer('Die Ursache ist der price_cache im Checkout.');
    expect(learned([...events, ...ask('Nein, der price_cache ist nicht die Ursache')])).not.toContain('im Checkout');
  });

  test('a rewound turn has concluded nothing', () => {
    expect(learned([...ask('Run the ledger'), ...answer(FLAKY), { kind: 'rewind', turns: 1 }])).toBe('');
  });

  test("a subagent's report is named as such, unless the subagent was stopped", () => {
    const run = (cutShort) => [
      { kind: 'subagent', callId: 'a', purpose: 'Look into the ledger' },
      { kind: 'result', callId: 'a', output: FLAKY, cutShort },
    ];
    expect(learned(run(false))).toBe(`- The subagent "Look into the ledger", 09:00: "${FLAKY}"`);
    expect(learned(run(true))).toBe('');
  });
});

const DEAD_END = 'Batching by settlement_day was tried and double-counts weekends.';
const NEXT = 'Rewrite payout_job.ts around the queue';

describe('earlier summaries', () => {
  const numbered = (titles) =>
    titles
      .map((title, index) => `${index + 1}. ${title}:\n   - ${index === 3 ? DEAD_END : index > 4 ? NEXT : 'x'}`)
      .join('\n\n');
  test.each([
    [
      'numbered parts',
      numbered(['Intent', 'Concepts', 'Files', 'Errors', 'Solved', 'Messages', 'Pending', 'Work', 'Step']),
    ],
    [
      'numbered parts in German',
      numbered(['Ziel', 'Begriffe', 'Dateien', 'Fehler', 'Gelöst', 'Worte', 'Offen', 'Stand', 'Dann']),
    ],
    ['headings', `## Goal\nRefunds\n## Next steps\n- ${NEXT}\n## Findings\n- ${DEAD_END}\n## Files\n- a.ts`],
    [
      'tags',
      `<state_snapshot>\n<key_knowledge>\n- ${DEAD_END}\n</key_knowledge>\n<task_state>\n1. ${NEXT}\n</task_state>\n</state_snapshot>`,
    ],
    ['plain prose', `${DEAD_END}\n\n${NEXT}.`],
    ['one paragraph', `Refunds are half done. ${DEAD_END} Next: ${NEXT}.`],
    ['one list', `Notes:\n- ${DEAD_END}\n- Next step: ${NEXT}`],
  ])('%s: a dead end is carried forward, and the next step is not', (_, summary) => {
    expect(learned([compaction(summary)])).toBe(`- From the summary of 09:00: "${DEAD_END}"`);
  });

  test('a problem keeps its fix', () => {
    const summary = '## Errors\n- Timeout in syncLedger:\n  - Fixed by paging at 500 rows\n## Next\n- more';
    expect(learned([compaction(summary)])).toContain('"Timeout in syncLedger: Fixed by paging at 500 rows"');
  });

  test('a dead end outlasts fifty compactions, in a record that stops growing', () => {
    const round = (number) => [
      ...ask(`Port module ${number}`),
      ...Array.from({ length: 20 }, (_, part) => [
        edit(`part${part}.ts`),
        { kind: 'reply', text: `Ported handler_${number}_${part} onto adapter_${number}_${part} with its fixtures.` },
      ]).flat(),
      compaction(`## Done\n- Module_${number} went over to router_${number} whole.\n## Next\n- more`),
    ];
    const rounds = (count) => [
      compaction(`## Findings\n- ${DEAD_END}\n## Next\n- ${NEXT}`),
      ...Array.from({ length: count }, (_, number) => round(number)).flat(),
    ];
    expect(learned(rounds(50))).toContain(DEAD_END);
    const statements = (count) =>
      recordOf({ events: rounds(count).map((event, at) => ({ at, ...event })) }).entries.flatMap(
        (entry) => entry.statements ?? [],
      ).length;
    expect(statements(100)).toBeLessThanOrEqual(statements(50));
  });
});

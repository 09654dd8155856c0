// The brief leaves out what the client's summary holds, and gives what it lacks.
import { describe, expect, test } from 'vitest';
import { SUMMARY } from './model/server.ts';
import { CHOSEN, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

const HELD = 'Never change the files in the ledger folder.';
const LOST = 'Always keep the amounts in whole cents.';
const RULES = [HELD, LOST].map((prompt) => ({ prompt, steps: [{ say: 'I will.' }] }));
const OPENING = { prompt: 'Help me with the shipping fees.', steps: [{ say: 'Gladly.' }] };
// So much output that no client keeps the rules in the tail beside its summary.
const LONG = {
  prompt: 'Count the parcels.',
  steps: [...[1, 2, 3, 4, 5].map((n) => ({ run: `seq ${n}00000 ${n}03000` })), { say: 'Counted.' }],
};

async function stageFor(driver) {
  const stage = await setStage(FILES);
  stage.prepare(driver);
  // Only Claude Code has an analysis, which it drops.
  const analysis = driver.host === 'claude' ? `<analysis>The user said: "${LOST}"</analysis>\n` : '';
  stage.model.summariser.replyWith = (wrap) => ({ text: analysis + wrap(`${SUMMARY}. The user said: "${HELD}"`) });
  return stage;
}

/** A client may put the conversation that it kept after the brief. */
function briefIn(request) {
  const briefs = briefsIn(request);
  expect(briefs).toHaveLength(1);
  return briefs[0].split(/dogear\S* log/)[0];
}

const rulesIn = (brief) => [HELD, LOST].filter((rule) => brief.includes(rule));

// Codex's summary is encrypted.
describe.each(CHOSEN.filter(({ host }) => host !== 'codex'))('$name', (driver) => {
  test('the brief has the rule that the summary lost, and not the one that it quotes', async () => {
    const stage = await stageFor(driver);
    const session = await stage.open(driver);
    await session.play(OPENING, ...RULES, LONG, WORK);
    if (driver.summarisesInBackground) await session.compact();
    await session.play(driver.summarisesInBackground ? FOLLOW_UP : COMPACTING);
    await session.close();

    const request = stage.requests().briefed;
    expect(rulesIn(briefIn(request))).toEqual([LOST]);
    expect(request).toContain(stage.json(['brief', '--delivered']).text);
    expect(stage.json(['status']).lastError).toBeNull();
  });
});

describe.each(CHOSEN.filter(({ host }) => host === 'claude'))('$name', (driver) => {
  test('the transcript of a manual compaction gives the brief that the hook gave', async () => {
    const stage = await stageFor(driver);
    const session = await stage.open(driver);
    await session.play(OPENING, ...RULES, WORK);
    await session.compact();
    await session.close();

    const [given, again] = [['--delivered'], []].map((flags) => stage.json(['brief', ...flags]).text);
    expect(rulesIn(given)).toEqual([LOST]);
    // The minute may turn between the summariser's hook and the client's record.
    expect(again.replace(/\d\d:\d\d/g, '')).toBe(given.replace(/\d\d:\d\d/g, ''));
  });

  test("a subagent's summary does not serve its parent's next compaction", async () => {
    const stage = await stageFor(driver);
    const session = await stage.open(driver);
    await session.play(OPENING, ...RULES);
    const input = {
      description: 'List',
      prompt: 'List it.',
      subagent_type: 'general-purpose',
      run_in_background: false,
    };
    stage.model.script.push(
      { call: { name: 'Agent', input } },
      { call: driver.tools.run('ls') },
      { call: driver.tools.run('ls src'), tokens: driver.fullTokens },
      { text: 'Listed.' },
      { text: 'It is listed.' },
    );
    await session.prompt('Have the files listed.');
    expect(briefIn(stage.requests().after[0])).toContain('List it.');
    // Without its tags, the client takes the reply, and dogear does not.
    stage.model.summariser.replyWith = () => ({ text: SUMMARY });
    await session.play(COMPACTING);
    await session.close();

    expect(rulesIn(briefIn(stage.model.agentRequests().at(-1)))).toEqual([HELD, LOST]);
  });
});

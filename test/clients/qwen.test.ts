// The one slot in Qwen Code's system prompt.
import { expect, test } from 'vitest';
import { SUMMARY } from './model/server.ts';
import { CHOSEN, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

const QWEN = CHOSEN.filter(({ name }) => name === 'qwen');

test.for(QWEN)('$name: a brief reads rightly, is known from the one before, and outlives a resume', async (driver) => {
  const stage = await setStage(FILES);
  stage.prepare(driver);
  let count = 0;
  stage.model.summariser.replyWith = () => ({ text: `<state_snapshot>${SUMMARY}, part ${++count}</state_snapshot>` });
  const session = await stage.open(driver);
  await session.play(WORK, { prompt: 'Always test with `node --test 2>&1`.', steps: [{ say: 'I will.' }] });
  await session.play(COMPACTING, COMPACTING);
  await session.close();
  const resumed = await stage.open(driver, { resume: session.id });
  await resumed.play(FOLLOW_UP);
  await resumed.close();

  const requests = stage.model.agentRequests().filter((text) => text.includes('part 2</state_snapshot>'));
  const markIn = (text) => /the summary that ends with “[^”]*(part \d)”/.exec(text)?.[1];
  expect(requests.map(markIn)).toEqual(['part 1', ...requests.slice(1).map(() => 'part 2')]);
  for (const request of requests) {
    expect(briefsIn(request)).toHaveLength(1);
    const [brief] = briefsIn(request)[0].split('</qwen:session-start-context>');
    expect(brief).toMatch(/^＞ .*node --test 2＞&1/m);
    expect(brief).not.toMatch(/&[lg]t;/);
  }
});

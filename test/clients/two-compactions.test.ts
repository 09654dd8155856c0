import { expect, test } from 'vitest';
import { SUMMARY } from './model/server.ts';
import { SUPPORTED, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

// So much output that the client has something to summarise again.
const MORE_WORK = {
  prompt: 'Count the parcels, and mark the release.',
  steps: [
    ...[1, 2, 3].map((n) => ({ run: `seq ${n}00000 ${n}03000` })),
    { run: 'git commit --allow-empty -m "Mark the release"' },
    { say: 'It is marked.' },
  ],
};

test.for(SUPPORTED)('$name: each of two compactions is followed by exactly one brief, its own', async (driver) => {
  const stage = await setStage(FILES);
  stage.prepare(driver);
  const session = await stage.open(driver);
  const commits = [];

  for (const [index, work] of [WORK, MORE_WORK].entries()) {
    const summary = `${SUMMARY}, number ${index + 1}.`;
    stage.model.summariser.replyWith = (wrap) => ({ text: wrap(summary) });
    await session.play(work, COMPACTING, FOLLOW_UP);
    commits.push(stage.git('rev-parse', '--short', 'HEAD'));

    const requests = stage.model.agentRequests();
    const first = requests.findIndex((text) => text.includes(summary));
    expect(first, `a request that follows compaction ${index + 1}`).toBeGreaterThan(0);
    const due = first + (driver.briefComesLate ? 1 : 0);
    const briefs = briefsIn(requests[due]);
    expect(briefs).toHaveLength(1);
    // A client may put the conversation that it kept after the brief.
    const [brief] = briefs[0].split(/dogear\S* log/);
    for (const fact of [`compaction ${index + 1}`, ...commits]) expect(brief).toContain(fact);
    for (const request of requests.slice(first)) expect(briefsIn(request).length).toBeLessThan(2);
  }
  await session.close();
});

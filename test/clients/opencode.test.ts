// What only OpenCode and Kilo do: they keep no transcript, hide old history and store nothing that a plugin adds.
import { describe, expect, inject, test, vi } from 'vitest';
import { startProcess } from './client-process.ts';
import { CHOSEN, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

describe.each(CHOSEN.filter(({ host }) => ['opencode', 'kilo'].includes(host)))('$name', (driver) => {
  const isV1 = driver.name !== 'opencode2';

  test('a second compaction keeps the first window, with the plugin installed twice', async () => {
    const stage = await setStage(FILES);
    stage.prepare(driver);
    stage.run(['init', '--host', driver.host, '--project']);
    stage.run(['pin', 'Amounts are in cents.']);
    const session = await stage.open(driver);
    await session.play(WORK, COMPACTING, COMPACTING, FOLLOW_UP);
    await session.close();

    const { before, after } = stage.requests();
    for (const request of [...before, ...after]) expect(request.split('Amounts are in cents.')).toHaveLength(2);
    const [brief] = briefsIn(after.at(-1));
    expect(brief).toContain('compaction 2');
    expect(brief).toContain('Leave the flat fee alone.');
    expect(brief).toContain(stage.git('rev-parse', '--short', 'HEAD'));
    expect(stage.json(['log', '--kind', 'action'])).toHaveLength(1);
  });

  test("a subagent's commit is in its parent's record, which the agent's shell can ask for", async () => {
    const stage = await setStage(FILES);
    stage.prepare(driver);
    const session = await stage.open(driver);
    const input = { description: 'Commit', prompt: 'Make a commit.', [isV1 ? 'subagent_type' : 'agent']: 'general' };
    stage.model.script.push(
      { call: { name: isV1 ? 'task' : 'subagent', input } },
      { call: driver.tools.run('git commit --allow-empty -m "By a subagent"') },
      { text: 'Committed.' },
      { call: driver.tools.run(`${stage.store}/bin/dogear brief; echo "id=$${driver.host.toUpperCase()}_SESSION_ID"`) },
    );
    await session.prompt('Have it committed.');
    await session.close();

    const last = stage.model.agentRequests().at(-1);
    expect(last).toContain('id=ses_');
    expect(briefsIn(last)[0]).toMatch(/> Have it committed\..*By a subagent/s);
  });

  test('a one-shot run is stored as it ends', async () => {
    const stage = await setStage(FILES);
    stage.prepare(driver);
    stage.model.script.push({ call: driver.tools.run('node --test') }, { text: 'It fails.' });
    const client = startProcess(stage, inject('executables')[driver.name], [
      'run',
      ...(isV1 ? [] : ['--standalone']),
      'Test',
    ]);
    await client.finish();
    await vi.waitFor(() => expect(stage.json(['brief']).text).toMatch(/It fails\..*`node --test` failed/s), 5000);
  });
});

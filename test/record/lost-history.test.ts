import { expect, test } from 'vitest';
import { contextAt } from '../../src/context.ts';
import { projectAt } from '../../src/disk/project.ts';
import { hostNamed } from '../../src/hosts/list.ts';
import { loadSession } from '../../src/session/load.ts';
import { saveSession } from '../../src/session/save.ts';
import { claudeSession } from '../support/claude-session.ts';
import { copilotSession } from '../support/copilot-session.ts';
import { sandbox } from '../support/sandbox.ts';

async function saved(hostName, build) {
  const box = sandbox();
  const log = build({ folder: box.project }).prompt('One').reply('Done.');
  const firstTurn = log.records.length;
  log.prompt('Two').reply('Done.');
  async function prompts(options = {}) {
    const transcript = box.write('../session.jsonl', log.toString());
    const session = { host: hostNamed(hostName), id: 's', project: projectAt(box.project), transcript };
    const context = await contextAt(box.project, box.env);
    const loaded = await loadSession(session, context, options);
    if (!options.whole) await saveSession(loaded, context);
    return loaded.state.messages.map(({ text }) => text);
  }
  await prompts();
  return { box, log, firstTurn, prompts };
}

function blank(records) {
  for (const record of records) {
    if (record.message) record.message.content = '';
    if (record.data?.content) record.data.content = '';
  }
}

test.each([
  ['claude', 'blanked', claudeSession, blank],
  ['claude', 'cut at its start', claudeSession, (records, firstTurn) => records.splice(0, firstTurn)],
  ['claude', 'cut at its end', claudeSession, (records, firstTurn) => records.splice(firstTurn)],
  ['copilot', 'blanked', copilotSession, blank],
  ['copilot', 'cut at its start', copilotSession, (records, firstTurn) => records.splice(0, firstTurn)],
])('a record outlives a transcript of %s that was %s', async (host, _, build, damage) => {
  const { box, log, firstTurn, prompts } = await saved(host, build);
  damage(log.records, firstTurn);
  expect(await prompts()).toEqual(['One', 'Two']);
  log.prompt('Three').reply('Done.');
  expect(await prompts()).toEqual(['One', 'Two', 'Three']);
  expect(await prompts({ whole: true })).toEqual(['One', 'Two', 'Three']);
  box.write('.dogear.json', { secretPatterns: ['Two'] });
  expect(await prompts()).toEqual(['One', '[redacted]', 'Three']);
});

test('a rewind that shortens the file takes effect', async () => {
  const { log, firstTurn, prompts } = await saved('copilot', copilotSession);
  log.records.splice(firstTurn);
  log.prompt('Three').reply('Done.');
  expect(await prompts()).toEqual(['One', 'Three']);
});

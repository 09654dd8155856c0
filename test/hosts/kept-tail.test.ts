// From when each host keeps the conversation beside its summary.
import { describe, expect, test } from 'vitest';
import { hostNamed } from '../../src/hosts/list.ts';
import { claudeSession } from '../support/claude-session.ts';
import { copilotSession } from '../support/copilot-session.ts';
import { geminiSession } from '../support/gemini-session.ts';
import { opencodeSession } from '../support/opencode-session.ts';
import { sandbox } from '../support/sandbox.ts';
import { translator } from './translate.ts';

/** The words that the host kept. */
async function keptWords(host, session) {
  const events = translator(await hostNamed(host).transcripts())(session, 'user', 'reply', 'keptTail');
  const since = events.find(({ kind }) => kind === 'keptTail')?.since ?? Number.POSITIVE_INFINITY;
  return events.flatMap(({ text, at }) => (text && at >= since ? text : []));
}

const twoTurns = (session) => session.prompt('One').reply('First').prompt('Two').reply('Second');

describe('Claude Code', () => {
  const compacted = (version, compactMetadata) =>
    twoTurns(claudeSession({ version }))
      .prompt('Three')
      .add({ type: 'system', subtype: 'compact_boundary', compactMetadata })
      .user('Summary', { isCompactSummary: true });

  test.each([
    ['2.1.358', { trigger: 'auto', preservedSegment: {} }, ['Second', 'Three']],
    ['2.1.358', { trigger: 'auto' }, []],
    ['2.1.358', { trigger: 'manual', preservedSegment: {} }, []],
    ['2.1.150', { trigger: 'auto', preservedSegment: {} }, []],
  ])('%s with %j keeps %j', async (version, metadata, words) => {
    expect(await keptWords('claude', compacted(version, metadata))).toEqual(words);
  });

  test('the hook knows it before the transcript does', async () => {
    const { reader, willKeepSince } = await hostNamed('claude').transcripts();
    const it = reader(undefined);
    const events = twoTurns(claudeSession()).records.flatMap((record) => it.read(record));
    expect(willKeepSince(it.memory())).toBe(events.find(({ text }) => text === 'Second').at);
  });
});

test('Gemini CLI keeps the turns that it writes again', async () => {
  expect(await keptWords('gemini', twoTurns(geminiSession()).compaction())).toEqual(['Two', 'Second']);
});

test('Copilot CLI keeps what came while it summarised', async () => {
  const session = copilotSession().prompt('One').reply('First').add('session.compaction_start');
  session.prompt('Two').reply('Second').add('session.compaction_complete', { success: true });
  expect(await keptWords('copilot', session)).toEqual(['Two', 'Second']);
});

describe.each([1, 2])('OpenCode %i', (generation) => {
  function compacted(id) {
    const session = opencodeSession({ generation }).prompt('One').reply('First');
    const [tail, at] = [id ?? `msg_${session.messages.length + 1}`, session.now];
    session.prompt('Two').reply('Second').compaction();
    if (generation === 1) session.messages.at(-2).parts[0].tail_start_id = tail;
    else session.messages.at(-1).metadata = { keepID: tail };
    return { session, at };
  }

  test('keeps the messages from the one that it names, if that is known', async () => {
    const words = ({ session }) => keptWords('opencode', { records: [JSON.parse(String(session))] });
    expect([await words(compacted()), await words(compacted('msg_other'))]).toEqual([['Two', 'Second'], []]);
  });

  test('the tail is found though its first message was logged by an earlier hook', () => {
    const box = sandbox();
    const { session, at } = compacted();
    const { sessionId, messages } = session;
    box.hook('opencode', { event: 'save', sessionId, folder: box.project, messages: messages.slice(0, -2) });
    box.hook('opencode', { event: 'compacted', sessionId, folder: box.project, messages: messages.slice(-3) });
    const log = box.json(['log', '--kind', 'compaction', '--session', sessionId]);
    expect(log).toMatchObject([{ keptSince: at }]);
  });
});

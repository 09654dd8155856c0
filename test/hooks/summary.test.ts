// Whose summary a brief counts on. The brief leaves out an earlier rule only if the agent's summary quotes it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { copilotSession } from '../support/copilot-session.ts';
import { geminiSession } from '../support/gemini-session.ts';
import { opencodeSession } from '../support/opencode-session.ts';
import { sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

const HELD = 'Never change the files in the ledger folder.';
const LOST = 'Always keep the amounts in whole cents.';
const SUMMARY = `The user said: "${HELD}"`;
const REPLY = `<analysis>The user said: "${LOST}"</analysis>\n<summary>${SUMMARY}</summary>`;
const [BEFORE, AFTER] = [
  { hook_event_name: 'PreCompact', trigger: 'auto' },
  { hook_event_name: 'SessionStart', source: 'compact' },
];

function withRules(session) {
  for (const prompt of ['Add refunds to the shop.', HELD, LOST, 'Add the export of refunds.'])
    session.prompt(prompt).reply('Done.');
  return session.prompt('Now write the guide for operators.').bash('ls');
}

function begun() {
  const it = scene();
  withRules(it.session);
  it.preCompact();
  return it;
}

function addSubagent(it) {
  const child = withRules(claudeSession({ folder: it.box.project, agentId: 'a1' }));
  it.box.write(it.transcript.replace('.jsonl', '/subagents/agent-a1.jsonl'), String(child));
}

const rulesIn = (brief) => [HELD, LOST].filter((rule) => brief.includes(rule));
const rulesAfter = (it, fields = {}) => rulesIn(it.hook({ ...AFTER, ...fields }).context);
const storedText = ({ storedFiles, read }) => storedFiles().map(read).join('\n');

function changeOpenCompaction({ box, key }, name, change) {
  const path = join(box.store, 'sessions', key, 'compacting', name);
  box.write(path, change(JSON.parse(box.read(path))));
}

describe('Claude Code', () => {
  test('the brief counts on the summary and not on its analysis, and the transcript gives the same brief', () => {
    const it = begun();
    expect(it.summarised(REPLY).stdout).toBe('');
    const at = it.session.now + 1000;
    changeOpenCompaction(it, 'main.json', (open) => ({ ...open, summary: { ...open.summary, at } }));
    const { context } = it.hook(AFTER);
    expect(rulesIn(context)).toEqual([LOST]);
    it.session.compaction(SUMMARY);
    expect(it.box.json(['brief', '--transcript', it.save()]).text).toBe(context);
    expect(readdirSync(join(it.box.store, 'sessions', it.key, 'compacting'))).toEqual([]);
  });

  test('twin hooks give one brief, which has seen the summary', async () => {
    const it = begun();
    const twice = (fields) =>
      Promise.all([1, 2].map(() => it.box.start(['hook', 'claude'], { input: JSON.stringify(it.payload(fields)) })));
    await twice(BEFORE);
    await twice({ hook_event_name: 'SubagentStop', agent_type: '', last_assistant_message: REPLY });
    const replies = (await twice(AFTER)).flatMap(({ stdout }) => stdout || []);
    expect(replies.map(rulesIn)).toEqual([[LOST]]);
  });

  test('a summary that the client has already written counts', () => {
    const it = begun();
    it.session.compaction(SUMMARY);
    it.save();
    const { context } = it.hook(AFTER);
    expect([rulesIn(context), context]).toEqual([[LOST], expect.stringContaining('compaction 1')]);
  });

  test("a side job's plain words do not spoil the summary", () => {
    const it = begun();
    for (const reply of ['Run the tests', REPLY, 'Commit it']) it.summarised(reply);
    expect(rulesAfter(it)).toEqual([LOST]);
  });

  test.each([
    ['no hook for the summary', () => {}],
    ['a reply without its tags', (it) => it.summarised(SUMMARY)],
    ['the reply of an ordinary subagent', (it) => it.summarised(REPLY, { agent_type: 'Explore' })],
    ['two different summaries', (it) => [REPLY, '<summary>Another.</summary>', REPLY].map((one) => it.summarised(one))],
    ['the summary of a compaction that failed', (it) => [it.summarised(REPLY), it.preCompact()]],
    [
      'a summary after which the work went on',
      (it) => {
        it.summarised(REPLY);
        it.session.now = Date.now() + 1000;
        it.session.bash('ls');
        it.save();
      },
    ],
    [
      'the summary of the compaction before',
      (it) => {
        it.summarised(REPLY);
        it.hook(AFTER);
        it.session.compaction(SUMMARY);
        it.preCompact();
      },
    ],
    [
      'a summary with no hook before it',
      (it) => {
        it.hook(AFTER);
        it.session.compaction().bash('ls');
        it.save();
        it.summarised(REPLY);
      },
    ],
  ])('the brief stands alone with %s', (_, act) => {
    const it = begun();
    act(it);
    expect(rulesAfter(it)).toEqual([HELD, LOST]);
  });

  test("a transcript's last summary may be an earlier one, if no hook says when this compaction began", () => {
    const it = scene();
    withRules(it.session).compaction(SUMMARY);
    it.save();
    expect(rulesAfter(it)).toEqual([HELD, LOST]);
  });

  test('a resumed session that missed its brief gets one that counts on the summary', () => {
    const it = scene();
    withRules(it.session).compaction(SUMMARY);
    it.save();
    expect(rulesIn(it.start('resume').context)).toEqual([LOST]);
  });

  test("a subagent's summary serves the subagent alone", () => {
    const it = scene();
    withRules(it.session);
    it.save();
    addSubagent(it);
    it.hook({ ...BEFORE, agent_id: 'a1' });
    it.summarised(REPLY);
    expect([rulesAfter(it), rulesAfter(it, { agent_id: 'a1' })]).toEqual([[HELD, LOST], [LOST]]);
  });

  test('of two agents that compact at once, neither counts on a summary, and later ones do again', () => {
    const it = begun();
    addSubagent(it);
    it.hook({ ...BEFORE, agent_id: 'a1' });
    it.summarised(REPLY);
    expect(rulesAfter(it, { agent_id: 'a1' })).toEqual([HELD, LOST]);
    it.summarised(REPLY);
    expect(rulesAfter(it)).toEqual([HELD, LOST]);
    it.session.compaction().bash('ls');
    it.preCompact();
    it.summarised(REPLY);
    expect(rulesAfter(it)).toEqual([LOST]);
  });

  test("a subagent's compaction that failed long ago is no rival", () => {
    const it = begun();
    addSubagent(it);
    it.hook({ ...BEFORE, agent_id: 'a1' });
    changeOpenCompaction(it, 'agent-a1.json', (open) => ({ ...open, at: open.at - 3_600_000 }));
    it.summarised(REPLY);
    expect(rulesAfter(it)).toEqual([LOST]);
  });

  test('a secret is masked before the summary is stored, even where nothing marks it, and a reset removes the rest', () => {
    const it = scene();
    it.session.prompt('The password is Tr0ub4dor-heron-77 for the vault.');
    it.preCompact();
    it.summarised('<summary>The walrus vault opens with Tr0ub4dor-heron-77.</summary>');
    expect(storedText(it.box)).toContain('walrus vault opens with [redacted]');
    expect(storedText(it.box)).not.toContain('Tr0ub4dor');
    it.box.run(['reset', '--yes']);
    expect(storedText(it.box)).not.toContain('walrus');
  });

  test('the record keeps only the latest summary whole, and the log has none', () => {
    const it = scene();
    it.session.prompt('Add refunds.').compaction('First.').bash('ls').compaction('Second.');
    it.preCompact();
    const summariesIn = (entries) => entries.flatMap(({ kind, summary }) => (kind === 'compaction' ? [summary] : []));
    const record = JSON.parse(it.box.read(join(it.box.store, 'sessions', it.key, 'record.json')));
    expect(summariesIn(record.entries)).toEqual([undefined, 'Second.']);
    expect(summariesIn(it.box.json(['log']))).toEqual([undefined, undefined]);
  });

  test('neither a handoff nor a brief after more work or a rewind counts on a summary', () => {
    const it = scene();
    withRules(it.session).compaction(SUMMARY);
    it.save();
    it.box.run(['handoff']);
    expect(rulesIn(scene({ box: it.box }).start().context)).toEqual([HELD, LOST]);
    const now = () => rulesIn(it.box.json(['brief', '--transcript', it.save()]).text);
    it.session.rewind().prompt('Write it for customers instead.');
    expect(now()).toEqual([HELD, LOST]);
    it.session.compaction(SUMMARY).bash('ls');
    expect(now()).toEqual([HELD, LOST]);
  });
});

describe('the other hosts', () => {
  test('Gemini CLI', () => {
    const box = sandbox();
    const session = withRules(geminiSession({ folder: box.project })).compaction(SUMMARY);
    const { stdout } = box.hook('gemini', {
      hook_event_name: 'BeforeModel',
      session_id: session.sessionId,
      transcript_path: box.write(join(box.home, session.path), String(session)),
      cwd: box.project,
      llm_request: { messages: session.messages() },
    });
    expect(rulesIn(/<dogear_context>.*<\/dogear_context>/.exec(stdout)[0])).toEqual([LOST]);
  });

  test.each([1, 2])('OpenCode %i, whose log masks the secrets in a summary', (generation) => {
    const box = sandbox();
    const session = withRules(opencodeSession({ folder: box.project, generation }));
    const { sessionId, messages } = session.compaction(`${SUMMARY} API_KEY=Tr0ub4dor-heron-77`);
    const { stdout } = box.hook('opencode', {
      event: 'compacted',
      about: 'c',
      sessionId,
      folder: box.project,
      messages,
    });
    expect(rulesIn(stdout)).toEqual([LOST]);
    expect(storedText(box)).not.toContain('Tr0ub4dor');
  });

  test("Copilot CLI has a summary only once it has replaced the history, and the last one's is not this one's", () => {
    const box = sandbox();
    const session = withRules(copilotSession({ folder: box.project }));
    const fire = (fields) => {
      box.write(join(box.home, session.path), String(session));
      return box.hook('copilot', { sessionId: session.sessionId, cwd: box.project, ...fields }).stdout;
    };
    const afterTool = () => rulesIn(fire({ toolName: 'bash', toolResult: {} }));
    fire({ trigger: 'auto' });
    session.compaction(SUMMARY).bash('ls');
    expect(afterTool()).toEqual([LOST]);
    fire({ trigger: 'auto' });
    session.bash('ls');
    expect(afterTool()).toEqual([HELD, LOST]);
  });
});

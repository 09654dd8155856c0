import { describe, expect, test } from 'vitest';
import { reader } from '../../../src/hosts/opencode/reader.ts';
import { opencodeSession } from '../../support/opencode-session.ts';
import { sandbox } from '../../support/sandbox.ts';

function eventsOf(session, ...kinds) {
  const events = reader(undefined, 'OpenCode').read(JSON.parse(String(session)));
  return events.filter(({ kind }) => kinds.includes(kind));
}

describe.each([1, 2])('an export of version %i', (generation) => {
  const start = () => opencodeSession({ generation }).prompt('Add refunds.');
  const shell = generation === 1 ? 'bash' : 'shell';

  test.each([
    ['as printed', (text) => text],
    ['with a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['on one line', (text) => JSON.stringify(JSON.parse(text))],
  ])('gives a brief %s', (_name, save) => {
    const box = sandbox();
    const session = start().bash('npm test', '1 failed', 1).edit('src/refunds.ts').bash('npm test', '3 passed');
    session.bash('git commit -am "Add refunds"', '[main 4be91c2] Add refunds').compaction('SUMMARY');
    const { text } = box.json(['brief', '--transcript', box.write('export.json', save(String(session)))]);
    for (const fact of ['> Add refunds.', '4be91c2', 'refunds.ts', '`npm test` passed']) expect(text).toContain(fact);
    expect(text).not.toContain('SUMMARY');
  });

  test('a command that was killed has not failed', () => {
    expect(eventsOf(start().bash('npm test', '', 137), 'result')).toMatchObject([{ cutShort: true }]);
  });

  test("a command has its exit code, its folder and none of the client's remarks", () => {
    const session = start().bash('false', '', 3).tool(shell, { command: 'ls', workdir: 'api' }, 'a', { exit: 0 });
    expect(eventsOf(session, 'command', 'result')).toMatchObject([
      { line: 'false', folder: '/home/dev/shop' },
      { output: '', exitCode: 3 },
      { folder: '/home/dev/shop/api' },
      { output: 'a', exitCode: 0 },
    ]);
  });

  test('a command that timed out or was aborted is cut short, and one that was blocked never ran', () => {
    const session = start().tool(
      shell,
      { command: 'npm test' },
      'ok',
      generation === 1 ? { exit: null } : { timeout: true },
    );
    session.failed(shell, { command: 'git push' }, 'Tool execution aborted', 'aborted');
    session.failed(shell, { command: 'git push' }, 'Already pushed.', 'unknown');
    expect(eventsOf(session, 'result', 'refused')).toMatchObject([
      { cutShort: true },
      { cutShort: true },
      { kind: 'refused' },
    ]);
  });

  test('reads and writes have their lines, and failed ones did not happen', () => {
    const session = start().read('a.md', 'one\n\nthree').read('b.md', 'x\ny\nz', [1, 2]).write('c.md');
    session.edit('a.md', 'three', '3\n4', 'one\n\nthree').failed('edit', { path: 'd.md' }, 'Not found');
    expect(eventsOf(session, 'read', 'write')).toMatchObject([
      { path: '/home/dev/shop/a.md', range: undefined, text: 'one\n\nthree' },
      { range: [1, 2] },
      { change: 'created' },
      { change: 'edited', range: [3, 4] },
    ]);
  });

  test('a patch adds, edits, moves and deletes', () => {
    const patchText =
      '*** Add File: a\n+*** Delete File: x\n*** Update File: b\n*** Update File: c\n*** Move to: d\n*** Delete File: e';
    const writes = eventsOf(
      start().tool(generation === 1 ? 'apply_patch' : 'patch', { patchText }, 'Success.'),
      'write',
    );
    expect(writes.map(({ path, change }) => `${path.at(-1)} ${change}`).join()).toBe(
      'a created,b edited,c deleted,d created,e deleted',
    );
  });

  test("answers are the user's words, and MCP calls have their server", () => {
    const questions = [{ question: 'Which?' }, { question: 'When?' }];
    const session = start().tool('question', { questions }, '', { answers: [['A', 'B'], []] });
    expect(eventsOf(session.tool('github_create_issue', { title: 'Bug' }, '#7'), 'user', 'mcp').slice(1)).toMatchObject(
      [
        { form: 'answer', text: 'A, B', about: 'Which?' },
        { server: 'github', tool: 'create_issue' },
      ],
    );
  });

  test('an undo counts before the next prompt deletes its messages', () => {
    const session = start().reply('Done.');
    session.info.revert = { messageID: `msg_${session.messages.length + 1}` };
    expect(eventsOf(session.prompt('Drop it.').reply('Gone.'), 'rewind')).toMatchObject([{ turns: 1 }]);
  });

  test('the plan agent means plan mode', () => {
    const session = start().assistant({ type: 'text', text: 'A plan.' }, { agent: 'plan' }).reply('Built.');
    expect(eventsOf(session, 'planMode').map(({ on }) => on)).toEqual([true, false]);
  });
});

describe('version 1', () => {
  const start = () => opencodeSession().prompt('Add refunds.');

  test("the client's own text and a replayed prompt are not the user's words", () => {
    const session = start().compaction('So far.', { overflow: true }).prompt('Add refunds.').compaction();
    session.add({ role: 'user' }, [{ type: 'text', text: 'Continue if you have next steps', synthetic: true }]);
    expect(eventsOf(session.reply('Done.').prompt('Thanks.'), 'user').map(({ text }) => text)).toEqual([
      'Add refunds.',
      'Thanks.',
    ]);
  });

  test('a failed summary is no compaction', () => {
    const session = start().add({ role: 'assistant', summary: true, finish: 'error', error: { name: 'APIError' } });
    expect(eventsOf(session, 'compaction', 'reply')).toEqual([]);
  });

  test('the reason for a refusal is quoted', () => {
    const error = 'The user rejected permission to use this specific tool call with the following feedback: Not yet.';
    expect(eventsOf(start().failed('bash', { command: 'git push' }, error), 'refused', 'user').slice(1)).toMatchObject([
      { kind: 'refused' },
      { form: 'refusal', text: 'Not yet.', about: 'git push' },
    ]);
  });

  test('todos, subagents and interruptions', () => {
    const session = start().todos({ Model: 'completed', Route: 'cancelled' });
    session.tool(
      'task',
      { description: 'Look' },
      '<task id="ses_2" state="completed">\n<task_result>\nSeen.\n</task_result>\n</task>',
    );
    session.add({ role: 'assistant', error: { name: 'MessageAbortedError' } });
    expect(eventsOf(session, 'todos', 'subagent', 'result', 'turnEnd')).toMatchObject([
      { items: [{ status: 'done' }, { status: 'dropped' }] },
      { purpose: 'Look' },
      { output: 'Seen.' },
      { interrupted: true },
    ]);
  });
});

describe('version 2', () => {
  const start = () => opencodeSession({ generation: 2 }).prompt('Add refunds.');

  test("a background command ends with its notice, which is not the user's", () => {
    const session = start().tool('shell', { command: 'npm test' }, 'Moved.', { status: 'running', shellID: 'sh_1' });
    const text = '<shell id="sh_1" state="completed" command="npm test">\n1 failed\n\nExited with code 1\n</shell>';
    session.add({
      type: 'synthetic',
      text,
      metadata: { source: 'shell', shellID: 'sh_1', state: 'completed', exit: 1 },
    });
    expect(eventsOf(session, 'user', 'background', 'result').slice(1)).toMatchObject([
      { callId: 'call_1', jobId: 'sh_1' },
      { callId: 'call_1', exitCode: 1, output: '1 failed' },
    ]);
  });

  test('a prompt in the middle of a turn is queued', () => {
    const session = start().bash('ls').prompt('In cents.').reply('Done.').prompt('Next.');
    expect(eventsOf(session, 'user').map(({ form }) => form)).toEqual(['prompt', 'queued', 'prompt']);
  });

  test("a script's MCP calls count", () => {
    const toolCalls = [{ tool: 'github.create_issue', status: 'completed', input: { title: 'Bug' } }];
    expect(eventsOf(start().tool('execute', { code: '' }, '#7', { toolCalls }), 'mcp', 'result')).toMatchObject([
      { server: 'github', tool: 'create_issue', input: { title: 'Bug' } },
      { output: '#7', exitCode: 0 },
    ]);
  });
});

describe.each([1, 2])('who speaks in version %i', (generation) => {
  const answered = () => opencodeSession({ generation }).prompt('Add refunds.').reply('Added.');
  const causes = (session) => eventsOf(session, 'user', 'wake').slice(1);

  test("a plugin's signed prompt is no request, and wakes the agent only if it acts", () => {
    const session = answered().prompt('Go on.\n<!-- OMO_INTERNAL_INITIATOR -->');
    expect(causes(session)).toEqual([]);
    expect(causes(session.bash('ls').bash('pwd'))).toMatchObject([{ by: "a plugin's reminder" }]);
  });

  test.each([
    ['"Name it \\"cart\\" please"', 'Name it "cart" please'],
    ['"cart" is not "basket"', '"cart" is not "basket"'],
  ])('the words of %j', (sent, text) => {
    expect(causes(answered().prompt(sent).bash('ls'))).toMatchObject([{ text }]);
  });
});

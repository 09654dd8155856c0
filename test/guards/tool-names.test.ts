// A host's transcript and its hook spell a tool's name differently, and the guards must see one tool.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { codexSession } from '../support/codex-session.ts';
import { copilotSession } from '../support/copilot-session.ts';
import { geminiSession } from '../support/gemini-session.ts';
import { kiloSession, opencodeSession } from '../support/opencode-session.ts';
import { piSession } from '../support/pi-session.ts';
import { qwenSession } from '../support/qwen-session.ts';
import { sandbox } from '../support/sandbox.ts';

const REPLY = '{"number":412}';

function snakeCase(host, hook_event_name) {
  return (box, session, tool_name, tool_input, mcp_context?) =>
    box.hook(host, {
      hook_event_name,
      session_id: session.sessionId,
      transcript_path: box.write(join(box.folder, 'session.jsonl'), session.toString()),
      cwd: box.project,
      tool_name,
      tool_input,
      mcp_context,
    });
}

function askOpencode(box, { sessionId, messages }, tool, input, host = 'opencode') {
  const payload = { sessionId, folder: box.project };
  box.hook(host, { ...payload, event: 'save', messages });
  return box.hook(host, { ...payload, event: 'guard', messages: [], call: { tool, input } });
}

function askCopilot(box, session, toolName, toolArgs) {
  box.write(join(box.home, session.path), session.toString());
  return box.hook('copilot', { sessionId: session.sessionId, cwd: box.project, toolName, toolArgs });
}

/** For each host: a new session, an MCP call in its transcript, and the hook's answer to such a call. */
const HOSTS = {
  claude: {
    start: claudeSession,
    call: (session, server, tool, input) => session.tool(`mcp__${server}__${tool}`, input, REPLY),
    ask: (box, session, server, tool, input) =>
      snakeCase('claude', 'PreToolUse')(box, session, `mcp__${server}__${tool}`, input),
  },
  codex: {
    start: codexSession,
    call: (session, server, tool, input) => session.tool(`mcp__${server}__${tool}`, input, REPLY),
    ask: (box, session, server, tool, input) =>
      snakeCase('codex', 'PreToolUse')(box, session, `mcp__${server}__${tool}`, input),
  },
  copilot: {
    start: copilotSession,
    call: (session, mcpServerName, mcpToolName, input) =>
      session.result(session.call(`${mcpServerName}-${mcpToolName}`, input, { mcpServerName, mcpToolName }), REPLY),
    ask: (box, session, server, tool, input) => askCopilot(box, session, `${server}-${tool}`, input),
  },
  gemini: {
    start: geminiSession,
    call: (session, server, tool, input) =>
      session.tool(`mcp_${server}_${tool}`, input, REPLY, { displayName: `${tool} (${server} MCP Server)` }),
    ask: (box, session, server_name, tool_name, input) =>
      snakeCase('gemini', 'BeforeTool')(box, session, `mcp_${server_name}_${tool_name}`, input, {
        server_name,
        tool_name,
      }),
  },
  qwen: {
    start: qwenSession,
    call: (session, server, tool, input) =>
      session.tool('tool_call', { name: `mcp__${server}__${tool}`, arguments: input }, REPLY),
    ask: (box, session, server, tool, input) =>
      snakeCase('qwen', 'PreToolUse')(box, session, `mcp__${server}__${tool}`, input),
  },
  'opencode 1': {
    start: opencodeSession,
    call: (session, server, tool, input) => session.tool(`${server}_${tool}`, input, REPLY),
    ask: (box, session, server, tool, input) => askOpencode(box, session, `${server}_${tool}`, input),
  },
  kilo: {
    start: kiloSession,
    call: (session, server, tool, input) => session.tool(`${server}_${tool}`, input, REPLY),
    ask: (box, session, server, tool, input) => askOpencode(box, session, `${server}_${tool}`, input, 'kilo'),
  },
  'opencode 2': {
    start: (options) => opencodeSession({ ...options, generation: 2 }),
    call: (session, server, tool, input) =>
      session.tool('execute', { code: '' }, REPLY, {
        toolCalls: [{ tool: `${server}.${tool}`, status: 'completed', input }],
      }),
    ask: (box, session, server, tool, input) => askOpencode(box, session, `${server}.${tool}`, input),
  },
  pi: {
    start: piSession,
    call: (session, server, tool, input) => session.tool(`mcp__${server}__${tool}`, input, REPLY),
    ask: (box, session, server, tool, input) =>
      box.hook('pi', {
        event: 'guard',
        sessionId: session.sessionId,
        transcript: box.write(join(box.home, session.path), session.toString()),
        folder: box.project,
        tool: `mcp__${server}__${tool}`,
        input,
      }),
  },
};

function afterCall(host, server, tool, input) {
  const box = sandbox({ git: true });
  const session = HOSTS[host].start({ folder: box.project }).prompt('File it.');
  HOSTS[host].call(session, server, tool, input);
  session.compaction();
  return { box, session, ask: (...call) => HOSTS[host].ask(box, session, ...call).stdout };
}

describe('a repeated MCP call', () => {
  const issue = { title: 'Slow basket' };

  test.each([
    ['claude', 'team_search', 'create_issue'],
    ['codex', 'team_search', 'create_issue'],
    ['codex', 'codex_apps__linear', 'create_issue', 'linear'],
    ['copilot', 'tracker', 'create-issue'],
    ['copilot', 'team-search', 'create-issue'],
    ['copilot', 'bug-list', 'create-issue'],
    ['gemini', 'team_search', 'create_issue'],
    ['kilo', 'team_search', 'create_issue'],
    ['qwen', 'team_search', 'create_issue'],
    ['opencode 1', 'team_search', 'create_issue'],
    ['opencode 1', 'release_notes', 'create_issue'],
    ['opencode 2', 'team_search', 'create_issue'],
    ['opencode 2', 'release_notes', 'create_issue'],
    ['pi', 'team_search', 'create_issue'],
  ])('is refused on %s for server %s and tool %s', (host, server, tool, shown = server) => {
    const { ask } = afterCall(host, server, tool, issue);
    expect(ask(server, tool, issue)).toMatch(new RegExp(`a repeat of \`${shown} ${tool}\`.*#412`));
  });

  test('is refused on OpenCode 2 when the hook joins the names with an underscore', () => {
    const { box, session } = afterCall('opencode 2', 'team_search', 'create_issue', issue);
    expect(askOpencode(box, session, 'team_search_create_issue', issue).stdout).toContain('#412');
  });

  test('is not seen in the same call to another server', () => {
    const { ask } = afterCall('copilot', 'tracker', 'create-issue', issue);
    expect(ask('eu-tracker', 'create-issue', issue)).toBe('');
    expect(ask('tracker-eu', 'create-issue', issue)).toBe('');
  });

  test.each([
    ['copilot', 'add-issue-comment', 'get-issue-comment'],
    ['opencode 1', 'add_issue_comment', 'get_issue_comment'],
    ['opencode 1', 'add_issue_comment', 'update_issue_comment'],
  ])('on %s, after %s, is not seen in %s', (host, first, second) => {
    const target = { owner: 'acme', repo: 'shop', issue_number: 7 };
    const { ask } = afterCall(host, 'github', first, target);
    expect(ask('github', second, target)).not.toContain('refused');
    expect(ask('github', first, target)).toContain('refused');
  });
});

test.each([
  ['copilot', 'team-chat', 'post-message'],
  ['opencode 1', 'team_chat', 'post_message'],
  ['opencode 2', 'team_chat', 'post_message'],
])('on %s, a rule knows the server %s and its tool %s', (host, server, tool) => {
  const { box, ask } = afterCall(host, 'github', 'get_issue', {});
  box.write('.dogear.json', {
    guards: { rules: [{ name: 'quiet', tools: [`mcp__${server}__${tool}`], reason: 'No.' }] },
  });
  expect(ask(server, tool, {})).toContain('quiet');
});

test("Copilot's local_shell is guarded as a shell", () => {
  const box = sandbox({ git: true });
  const session = copilotSession({ folder: box.project });
  expect(askCopilot(box, session, 'local_shell', { command: 'cat .env' }).stdout).toContain('reading .env');
});

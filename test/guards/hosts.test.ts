import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { guarded } from './support.ts';

const box = guarded({
  guards: { rules: [{ name: 'frozen', edit: ['legacy'], tools: ['mcp__chat__*'], reason: 'Ask first.' }] },
});
const cwd = box.project;
const PATCH = '*** Begin Patch\n*** Update File: a.js\n*** Move to: legacy/a.js\n@@\n-a\n+b\n*** End Patch';
const reason = expect.stringContaining('refused');
const notice = expect.stringContaining('dogear: refused');

describe.each([
  {
    host: 'codex',
    payload: (tool_name, tool_input) => ({
      hook_event_name: 'PreToolUse',
      session_id: 's',
      agent_id: 'a',
      cwd,
      tool_name,
      tool_input,
    }),
    denial: {
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
      systemMessage: notice,
    },
    shell: 'Bash',
    refused: [
      ['apply_patch', { command: PATCH }],
      ['Bash', { command: `apply_patch <<'EOF'\n${PATCH}\nEOF` }],
      ['mcp__chat__post', {}],
    ],
  },
  {
    host: 'copilot',
    payload: (toolName, toolArgs) => ({ sessionId: 'child', parentAgentId: 's', cwd, toolName, toolArgs }),
    denial: { permissionDecision: 'deny', permissionDecisionReason: reason },
    shell: 'bash',
    refused: [
      ['view', '{"path":".env"}'],
      ['create', { path: 'legacy/a.js' }],
      ['apply_patch', PATCH],
      ['chat-post', {}],
    ],
  },
  {
    host: 'gemini',
    payload: (tool_name, tool_input, mcp_context) => ({
      hook_event_name: 'BeforeTool',
      session_id: 's',
      cwd,
      tool_name,
      tool_input,
      mcp_context,
    }),
    denial: { decision: 'deny', reason, systemMessage: notice },
    shell: 'run_shell_command',
    refused: [
      ['read_many_files', { include: ['README.md', '.env'] }],
      ['run_shell_command', { command: 'touch a.js', dir_path: 'legacy' }],
      ['mcp_chat_post', {}, { server_name: 'chat', tool_name: 'post' }],
    ],
  },
  {
    host: 'opencode',
    payload: (tool, input) => ({ event: 'guard', sessionId: 's', folder: cwd, messages: [], call: { tool, input } }),
    denial: { refusal: reason, notice },
    shell: 'bash',
    refused: [
      ['read', { filePath: '.env' }],
      ['apply_patch', { patchText: PATCH }],
      ['chat_post', {}],
    ],
  },
  {
    host: 'pi',
    payload: (tool, input) => ({ event: 'guard', sessionId: 's', folder: cwd, tool, input }),
    denial: { refusal: reason, notice },
    shell: 'bash',
    refused: [
      ['read', { path: pathToFileURL(`${cwd}/.env`).href }],
      ['grep', { pattern: '.', path: '.env' }],
      ['write', { path: 'legacy/a.js' }],
      ['mcp__chat__post', {}],
    ],
  },
])('$host', ({ host, payload, denial, shell, refused }) => {
  function reply(...call) {
    const { status, stdout, stderr } = box.hook(host, payload(...call));
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return JSON.parse(stdout || '{}');
  }

  test.each(refused)('refuses a call of %s in its own format', (...call) => {
    expect(reply(...call)).toEqual(denial);
  });

  test('says nothing about a harmless call', () => {
    expect(reply(shell, { command: 'npm test' })).toEqual({});
  });
});

// What the hosts' before-tool hooks have in common.
import type { ToolRequest } from '../guards/request.ts';
import type { ShellCommand } from '../shell/effects.ts';
import { asString, type JsonObject } from '../text/json.ts';
import { resolvePath } from '../text/paths.ts';

export function shellRequest(
  name: string,
  line: unknown,
  folder: string,
  dialect: ShellCommand['dialect'],
): ToolRequest {
  return { name, kind: 'shell', line: asString(line) ?? '', folder, dialect };
}

export function fileRequest(name: string, kind: 'read' | 'edit', folder: string, paths: unknown[]): ToolRequest {
  return { name, kind, paths: paths.flatMap((path) => asString(path) || []).map((path) => resolvePath(folder, path)) };
}

/** For a tool that is neither the shell nor about files: an MCP call if it is named `mcp__<server>__<tool>`. */
export function otherRequest(name: string, input: JsonObject): ToolRequest {
  const [prefix, server = '', ...tool] = name.split('__');
  return prefix === 'mcp' ? { name, kind: 'mcp', server, tool: tool.join('__'), input } : { name, kind: 'other' };
}

/** The reply to a `PreToolUse` hook that refuses the call. */
export function denial(reason: string, notice: string | undefined): string {
  return JSON.stringify({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
    systemMessage: notice,
  });
}

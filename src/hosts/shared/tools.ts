// The parts of each host's tools.ts. They load before every guarded call, so this file imports no parser or validator.

import type { FileChange, ShellCommand } from '../../shell/effects.ts';
import type { McpName } from '../../shell/read-mcp.ts';
import { asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';

/** What one of a host's own tools does. `search` can show lines of the files that it searches. `patch` takes a patch's text. */
export type ToolKind = 'shell' | 'read' | 'search' | 'edit' | 'patch' | 'subagent' | 'other';

/** Looks a tool's name up in a host's table. The result is undefined for a name that the table lacks. */
export function kindLookup(table: Partial<Record<ToolKind, string[]>>): (name: string) => ToolKind | undefined {
  const kinds = Object.keys(table) as ToolKind[];
  return (name) => kinds.find((kind) => table[kind]?.includes(name));
}

/** Codex, Gemini CLI and OpenCode run commands in PowerShell on Windows, which a drive letter gives away. */
export function usualDialect(folder: string): ShellCommand['dialect'] {
  return /^[A-Za-z]:/.test(folder) ? 'powershell' : 'posix';
}

export function shellRequest(
  name: string,
  line: unknown,
  folder: string,
  dialect: ShellCommand['dialect'] = usualDialect(folder),
): ToolRequest {
  return typeof line === 'string' ? { name, kind: 'shell', line, folder, dialect } : { name, kind: 'other' };
}

export function fileRequest(name: string, kind: 'read' | 'edit', folder: string, paths: unknown[]): ToolRequest {
  return { name, kind, paths: paths.flatMap((path) => asString(path) || []).map((path) => resolvePath(folder, path)) };
}

const FILE_HEADING = /^\*\*\* (Add|Update|Delete) File: (.+)(?:\r?\n\*\*\* Move to: (.+))?/gm;

interface PatchedFile {
  path: string;
  change: FileChange;
}

/** What the text of an `apply_patch` patch means to do. */
export function patchedFiles(patch: string, folder: string): PatchedFile[] {
  const file = (name: string, change: FileChange): PatchedFile => ({ path: resolvePath(folder, name.trim()), change });
  return [...patch.matchAll(FILE_HEADING)].flatMap(([, verb, name = '', movedTo]) =>
    movedTo
      ? [file(name, 'deleted'), file(movedTo, 'created')]
      : file(name, verb === 'Add' ? 'created' : verb === 'Delete' ? 'deleted' : 'edited'),
  );
}

/** For the `apply_patch` tool of Codex, Copilot CLI and OpenCode. */
export function patchRequest(name: string, patch: unknown, folder: string): ToolRequest {
  return { name, kind: 'edit', paths: patchedFiles(asText(patch), folder).map(({ path }) => path) };
}

const MOST_NAME_PARTS = 20;

/** Every way to read `<server><separator><tool>`, shortest server first. Both names may hold the separator. */
export function mcpSplits(name: string, separator: string): McpName[] {
  const parts = name.split(separator, MOST_NAME_PARTS);
  return parts.slice(1).map((_, index) => {
    const server = parts.slice(0, index + 1).join(separator);
    return { server, tool: name.slice(server.length + separator.length) };
  });
}

/** A name that cannot be split into a server and a tool belongs to one of the host's own tools. */
export function mcpRequest(name: string, splits: McpName[], input: JsonObject): ToolRequest {
  const [first, ...otherSplits] = splits.filter(({ server, tool }) => server && tool);
  return first ? { name, kind: 'mcp', ...first, otherSplits, input } : { name, kind: 'other' };
}

/** For a name in the form that Claude Code and the configuration use: `mcp__<server>__<tool>`, or else no MCP tool. */
export function otherRequest(name: string, input: JsonObject): ToolRequest {
  const [prefix, server = '', ...tool] = name.split('__');
  return mcpRequest(name, prefix === 'mcp' ? [{ server, tool: tool.join('__') }] : [], input);
}

// What the hosts' before-tool hooks have in common.
import type { FileChange, ShellCommand } from '../../shell/effects.ts';
import { asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';

export function shellRequest(
  name: string,
  line: unknown,
  folder: string,
  dialect: ShellCommand['dialect'] = usualDialect(folder),
): ToolRequest {
  return { name, kind: 'shell', line: asString(line) ?? '', folder, dialect };
}

/** For a tool that takes the text of an `apply_patch` patch. */
export function patchRequest(name: string, patch: unknown, folder: string): ToolRequest {
  return { name, kind: 'edit', paths: patchedFiles(asText(patch), folder).map(({ path }) => path) };
}

/** Without a server and a tool, it is one of the host's own tools. */
export function mcpRequest(name: string, server: string, tool: string, input: JsonObject): ToolRequest {
  return server && tool ? { name, kind: 'mcp', server, tool, input } : { name, kind: 'other' };
}

export function fileRequest(name: string, kind: 'read' | 'edit', folder: string, paths: unknown[]): ToolRequest {
  return { name, kind, paths: paths.flatMap((path) => asString(path) || []).map((path) => resolvePath(folder, path)) };
}

/** For a tool that is neither the shell nor about files: an MCP call if it is named `mcp__<server>__<tool>`. */
export function otherRequest(name: string, input: JsonObject): ToolRequest {
  const [prefix, server = '', ...tool] = name.split('__');
  return mcpRequest(name, prefix === 'mcp' ? server : '', tool.join('__'), input);
}

/** Unless a host says otherwise, its shell on Windows is PowerShell. */
export function usualDialect(folder: string): ShellCommand['dialect'] {
  return /^[A-Za-z]:/.test(folder) ? 'powershell' : 'posix';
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

// What each tool is, for the hook before a call and for the transcript reader alike.

import { asObject, asText, type JsonObject, parseJson } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, kindLookup, otherRequest, shellRequest, usualDialect } from '../shared/tools.ts';

export const kindOfTool = kindLookup({
  shell: ['run_shell_command', 'monitor'],
  read: ['read_file'],
  search: ['grep_search'],
  edit: ['write_file', 'edit', 'notebook_edit'],
  subagent: ['agent'],
});

/** A deferred tool, as MCP tools are, is called through `tool_call`. */
export function calledTool(name: string, input: JsonObject): { name: string; input: JsonObject } {
  if (name !== 'tool_call') return { name, input };
  const given = input.arguments;
  return { name: asText(input.name), input: asObject(typeof given === 'string' ? parseJson(given) : given) };
}

export function toolRequest(called: string, given: JsonObject, folder: string): ToolRequest {
  const { name, input } = calledTool(called, given);
  switch (kindOfTool(name)) {
    case 'shell':
      return shellRequest(name, input.command, resolvePath(folder, asText(input.directory)), usualDialect(folder));
    case 'read':
      return fileRequest(name, 'read', folder, [input.file_path]);
    case 'search':
      return fileRequest(name, 'read', folder, [input.path]);
    case 'edit':
      return fileRequest(name, 'edit', folder, [input.file_path, input.notebook_path]);
    default:
      return otherRequest(name, input);
  }
}

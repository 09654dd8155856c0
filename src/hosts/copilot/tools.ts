// What each tool is, for the hook before a call and for the transcript reader alike.

import { asObject, asString, parseJson } from '../../text/json.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, kindLookup, mcpRequest, mcpSplits, patchRequest, shellRequest } from '../shared/tools.ts';

export const kindOfTool = kindLookup({
  shell: ['bash', 'powershell', 'local_shell'],
  read: ['view'],
  search: ['grep'],
  edit: ['create', 'edit'],
  patch: ['apply_patch'],
  subagent: ['task'],
});

/** `mcpNames`: the transcript gives an MCP tool's server and own name. A hook has only `<server>-<tool>` to split. */
export function toolRequest(name: string, args: unknown, folder: string, mcpNames = mcpSplits(name, '-')): ToolRequest {
  // The hooks reference also shows the arguments as a string of JSON.
  const input = asObject(typeof args === 'string' ? parseJson(args) : args);
  switch (kindOfTool(name)) {
    case 'shell':
      // Each command starts afresh in the session's folder.
      return shellRequest(name, input.command, folder, name === 'powershell' ? name : 'posix');
    case 'read':
      return fileRequest(name, 'read', folder, [input.path]);
    case 'search':
      return fileRequest(name, 'read', folder, input.output_mode === 'content' ? [input.path, input.paths].flat() : []);
    case 'edit':
      return fileRequest(name, 'edit', folder, [input.path]);
    case 'patch':
      return patchRequest(name, asString(input.input ?? input.patch) ?? args, folder);
    default:
      // No tool of the client's own has a hyphen in its name.
      return mcpRequest(name, mcpNames, input);
  }
}

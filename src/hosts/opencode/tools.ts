// What each tool is, for the hook before a call and for the transcript reader alike.
// Versions 1 and 2 name their tools and arguments a little differently, and mean the same.

import type { McpName } from '../../shell/read-mcp.ts';
import type { JsonObject } from '../../text/json.ts';
import { asText } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, kindLookup, mcpRequest, mcpSplits, patchRequest, shellRequest } from '../shared/tools.ts';

export const kindOfTool = kindLookup({
  shell: ['bash', 'shell'],
  read: ['read'],
  search: ['grep'],
  edit: ['write', 'edit', 'multiedit'],
  patch: ['patch', 'apply_patch'],
  subagent: ['task', 'subagent'],
  // The client's remaining tools are single words, which no MCP tool's name is.
  other: ['plan_enter', 'plan_exit'],
});

export function toolRequest(name: string, input: JsonObject, folder: string): ToolRequest {
  switch (kindOfTool(name)) {
    case 'shell':
      return shellRequest(name, input.command, resolvePath(folder, asText(input.workdir)));
    case 'read':
    case 'search':
      return fileRequest(name, 'read', folder, [input.filePath, input.path]);
    case 'edit':
      return fileRequest(name, 'edit', folder, [input.filePath, input.path]);
    case 'patch':
      return patchRequest(name, input.patchText, folder);
    case undefined:
      return mcpRequest(name, mcpNamesOf(name), input);
    default:
      return { name, kind: 'other' };
  }
}

/** Version 1 writes `<server>_<tool>`. Version 2 writes `<server>.<tool>`, and `opencode.<tool>` for some of its own. */
function mcpNamesOf(name: string): McpName[] {
  if (name.startsWith('opencode.')) return [];
  return name.includes('.') ? mcpSplits(name, '.').slice(0, 1) : mcpSplits(name, '_');
}

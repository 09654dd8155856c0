// What each tool is, for the hook before a call and for the transcript reader alike.

import type { McpName } from '../../shell/read-mcp.ts';
import type { JsonObject } from '../../text/json.ts';
import { asText } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, kindLookup, mcpRequest, mcpSplits, shellRequest, usualDialect } from '../shared/tools.ts';

export const kindOfTool = kindLookup({
  shell: ['run_shell_command'],
  read: ['read_file', 'read_many_files'],
  search: ['grep_search'],
  edit: ['write_file', 'replace'],
  subagent: ['invoke_agent', 'delegate_to_agent'],
});

/** `mcpName`: the server and the tool as the client states them, since `mcp_<server>_<tool>` cannot be split for certain. */
export function toolRequest(name: string, input: JsonObject, folder: string, mcpName: Partial<McpName>): ToolRequest {
  switch (kindOfTool(name)) {
    case 'shell': {
      const workingFolder = resolvePath(folder, asText(input.dir_path ?? input.directory));
      return shellRequest(name, input.command, workingFolder, usualDialect(folder));
    }
    case 'read':
      return fileRequest(
        name,
        'read',
        folder,
        [input.file_path, input.absolute_path, input.include, input.paths].flat(),
      );
    case 'search':
      return fileRequest(name, 'read', folder, input.names_only ? [] : [input.dir_path]);
    case 'edit':
      return fileRequest(name, 'edit', folder, [input.file_path]);
    default: {
      const { server, tool } = mcpName;
      if (server && tool) return mcpRequest(name, [{ server, tool }], input);
      return mcpRequest(name, mcpSplits(/^mcp_(.+)/.exec(name)?.[1] ?? '', '_'), input);
    }
  }
}

import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, mcpRequest, shellRequest } from '../shared/tools.ts';

export function toolRequest(payload: JsonObject, folder: string): ToolRequest {
  const [name, input] = [asText(payload.tool_name), asObject(payload.tool_input)];
  switch (name) {
    case 'run_shell_command':
      return shellRequest(name, input.command, resolvePath(folder, asText(input.dir_path ?? input.directory)));
    case 'read_file':
      return fileRequest(name, 'read', folder, [input.file_path, input.absolute_path]);
    case 'read_many_files':
      return fileRequest(name, 'read', folder, [input.include, input.paths].flat());
    case 'grep_search':
      return fileRequest(name, 'read', folder, input.names_only ? [] : [input.dir_path]);
    case 'write_file':
    case 'replace':
      return fileRequest(name, 'edit', folder, [input.file_path]);
    default: {
      // A server's name may hold underscores, so the tool's full name cannot be split for certain.
      const { server_name, tool_name } = asObject(payload.mcp_context);
      return mcpRequest(name, asText(server_name), asText(tool_name), input);
    }
  }
}

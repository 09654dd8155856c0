import { asObject, asString, asText, type JsonObject, parseJson } from '../../text/json.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, mcpRequest, patchRequest, shellRequest } from '../shared/tools.ts';

export function toolRequest({ toolName, toolArgs }: JsonObject, folder: string): ToolRequest {
  const name = asText(toolName);
  // The hooks reference also shows the arguments as a string of JSON.
  const input = asObject(typeof toolArgs === 'string' ? parseJson(toolArgs) : toolArgs);
  switch (name) {
    case 'bash':
    case 'powershell':
      return shellRequest(name, input.command, folder, name === 'bash' ? 'posix' : name);
    case 'view':
      return fileRequest(name, 'read', folder, [input.path]);
    case 'grep':
      return fileRequest(name, 'read', folder, input.output_mode === 'content' ? [input.path, input.paths].flat() : []);
    case 'create':
    case 'edit':
      return fileRequest(name, 'edit', folder, [input.path]);
    case 'apply_patch':
      return patchRequest(name, asString(input.input ?? input.patch) ?? toolArgs, folder);
    default: {
      // An MCP tool is named `<server>-<tool>`, and no tool of the client's own has a hyphen.
      const at = name.lastIndexOf('-');
      return mcpRequest(name, name.slice(0, Math.max(at, 0)), name.slice(at + 1), input);
    }
  }
}

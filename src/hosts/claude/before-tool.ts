import { asObject, asText, type JsonObject } from '../../text/json.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, otherRequest, shellRequest } from '../shared/tools.ts';
import { isEditTool, isShellTool } from './tool-names.ts';

export function toolRequest(payload: JsonObject, folder: string): ToolRequest {
  const [name, input] = [asText(payload.tool_name), asObject(payload.tool_input)];
  if (isShellTool(name))
    return shellRequest(name, input.command, folder, name === 'PowerShell' ? 'powershell' : 'posix');
  if (isEditTool(name)) return fileRequest(name, 'edit', folder, [input.file_path, input.notebook_path]);
  if (name === 'Read') return fileRequest(name, 'read', folder, [input.file_path]);
  // In its other modes Grep only counts or lists.
  if (name === 'Grep' && input.output_mode === 'content') return fileRequest(name, 'read', folder, [input.path]);
  return otherRequest(name, input);
}

import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, mcpRequest, patchRequest, shellRequest } from '../shared/tools.ts';

export function toolRequest(call: JsonObject, folder: string): ToolRequest {
  const [name, input] = [asText(call.tool), asObject(call.input)];
  switch (name) {
    case 'bash':
    case 'shell':
      return shellRequest(name, input.command, resolvePath(folder, asText(input.workdir)));
    case 'read':
    case 'grep':
      return fileRequest(name, 'read', folder, [input.filePath, input.path]);
    case 'write':
    case 'edit':
    case 'multiedit':
      return fileRequest(name, 'edit', folder, [input.filePath, input.path]);
    case 'patch':
    case 'apply_patch':
      return patchRequest(name, input.patchText, folder);
    default: {
      const [server = '', ...tool] = name.split(/[_.]/);
      return mcpRequest(name, server, tool.join('_'), input);
    }
  }
}

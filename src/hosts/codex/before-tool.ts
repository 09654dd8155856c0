import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { otherRequest, patchRequest, shellRequest } from '../shared/tools.ts';
import { patchedFolder } from './patch-command.ts';

/** The payload leaves out a command's `workdir`, so its paths are taken from the session's folder. */
export function toolRequest(payload: JsonObject, folder: string): ToolRequest {
  const [name, input] = [asText(payload.tool_name), asObject(payload.tool_input)];
  if (name !== 'Bash' && name !== 'apply_patch') return otherRequest(name, input);
  const patched = name === 'Bash' ? patchedFolder(asText(input.command)) : '';
  return patched === undefined
    ? shellRequest(name, input.command, folder)
    : patchRequest(name, input.command, resolvePath(folder, patched));
}

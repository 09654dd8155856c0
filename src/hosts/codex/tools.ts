// What each tool is, for the hook before a call and for the transcript reader alike.

import type { JsonObject } from '../../text/json.ts';
import { asText } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { kindLookup, mcpRequest, patchRequest, shellRequest } from '../shared/tools.ts';

export const kindOfTool = kindLookup({
  // Hooks call every shell tool `Bash`. Rollouts have the names that the model used.
  shell: ['Bash', 'exec_command', 'shell_command', 'shell'],
  patch: ['apply_patch'],
  subagent: ['spawn_agent'],
});

/** `mcp__<server>__<tool>`. The apps of ChatGPT share the server `codex_apps`, and each counts as a server of its own. */
export function mcpToolRequest(name: string, input: JsonObject): ToolRequest {
  const [, server = '', tool = ''] = /^mcp__(?:codex_apps__)?(.+?)(?:__+|\.|$)(.*)/.exec(name) ?? [];
  return mcpRequest(name, [{ server, tool: tool || server }], input);
}

/** For a call as a hook gives it. A payload leaves out a command's `workdir`, so paths are taken from the session's folder. */
export function toolRequest(name: string, input: JsonObject, folder: string): ToolRequest {
  switch (kindOfTool(name)) {
    case 'shell': {
      const patched = patchedFolder(asText(input.command));
      return patched === undefined
        ? shellRequest(name, input.command, folder)
        : patchRequest(name, input.command, resolvePath(folder, patched));
    }
    case 'patch':
      return patchRequest(name, input.command, folder);
    default:
      return mcpToolRequest(name, input);
  }
}

/** Codex applies such a command line itself, and logs it as a patch. */
const PATCH_COMMAND = /^\s*(?:cd ['"]?([^\n&'"]+?)['"]? && )?apply_?patch\s/;

/** The folder that a command line patches, relative to its own. Undefined for any other command. */
export function patchedFolder(line: string): string | undefined {
  const match = PATCH_COMMAND.exec(line);
  return match ? (match[1] ?? '') : undefined;
}

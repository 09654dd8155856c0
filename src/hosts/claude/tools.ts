// What each tool is, for the hook before a call and for the transcript reader alike.

import type { JsonObject } from '../../text/json.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, kindLookup, otherRequest, shellRequest } from '../shared/tools.ts';

export const kindOfTool = kindLookup({
  shell: ['Bash', 'PowerShell', 'Monitor'],
  read: ['Read'],
  search: ['Grep'],
  edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  // `Agent` used to be called `Task`.
  subagent: ['Agent', 'Task'],
});

export function toolRequest(name: string, input: JsonObject, folder: string): ToolRequest {
  switch (kindOfTool(name)) {
    case 'shell':
      return shellRequest(name, input.command, folder, name === 'PowerShell' ? 'powershell' : 'posix');
    case 'read':
      return fileRequest(name, 'read', folder, [input.file_path]);
    case 'search':
      // In its other modes Grep only counts or lists.
      return fileRequest(name, 'read', folder, input.output_mode === 'content' ? [input.path] : []);
    case 'edit':
      return fileRequest(name, 'edit', folder, [input.file_path, input.notebook_path]);
    default:
      return otherRequest(name, input);
  }
}

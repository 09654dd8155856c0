// What each tool is, for the hook before a call and for the transcript reader alike.

import { asText, type JsonObject } from '../../text/json.ts';
import type { ToolRequest } from '../contract/tool-request.ts';
import { fileRequest, kindLookup, otherRequest, shellRequest } from '../shared/tools.ts';

export const kindOfTool = kindLookup({
  shell: ['bash', 'powershell'],
  read: ['read'],
  search: ['grep'],
  edit: ['write', 'edit'],
});

const SHELLS_DRIVE = /^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/|$)/i;

function pathOfUrl(url: string): string {
  try {
    return decodeURIComponent(new URL(url).pathname).replace(/^\/(?=[a-z]:)/i, '');
  } catch {
    return '';
  }
}

/** pi also takes a `file:` URL, and on Windows a drive as Git Bash writes it. */
function plainPath(path: string, folder: string): string {
  if (path.startsWith('file://')) return pathOfUrl(path);
  return /^[a-z]:/i.test(folder) ? path.replace(SHELLS_DRIVE, '$1:/') : path;
}

export function toolRequest(name: string, input: JsonObject, folder: string): ToolRequest {
  const kind = kindOfTool(name);
  if (kind === undefined) return otherRequest(name, input);
  if (kind === 'shell') return shellRequest(name, input.command, folder, name === 'bash' ? 'posix' : 'powershell');
  return fileRequest(name, kind === 'edit' ? 'edit' : 'read', folder, [plainPath(asText(input.path), folder)]);
}

import type { ShellCommand } from '../../shell/effects.ts';
import type { JsonObject } from '../../text/json.ts';

/** A call that an agent is about to make. `name` is the host's name for the tool; paths come from `resolvePath`. */
export type ToolRequest = { name: string } & (
  | ({ kind: 'shell' } & ShellCommand)
  | { kind: 'read' | 'edit'; paths: string[] }
  | { kind: 'mcp'; server: string; tool: string; input: JsonObject }
  | { kind: 'other' }
);

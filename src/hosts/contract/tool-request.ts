import type { ShellCommand } from '../../shell/effects.ts';
import type { McpCall } from '../../shell/read-mcp.ts';

/** A call that an agent is about to make. `name` is the host's name for the tool; paths come from `resolvePath`. */
export type ToolRequest = { name: string } & (
  | ({ kind: 'shell' } & ShellCommand)
  | { kind: 'read' | 'edit'; paths: string[] }
  | ({ kind: 'mcp' } & McpCall)
  | { kind: 'other' }
);

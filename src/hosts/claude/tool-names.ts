const SHELL_TOOLS = new Set(['Bash', 'PowerShell', 'Monitor']);
const EDIT_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);

/** `Agent` used to be called `Task`. */
export function isSubagentTool(name: unknown): boolean {
  return name === 'Agent' || name === 'Task';
}

export function isShellTool(name: string): boolean {
  return SHELL_TOOLS.has(name);
}

export function isEditTool(name: string): boolean {
  return EDIT_TOOLS.has(name);
}

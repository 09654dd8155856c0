// The shells in which hosts start hooks on Windows. They are found apart from dogear's own search, which is under test.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (name: string) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));

/** For each shell, where it may be. */
const PLACES = {
  cmd: () => [process.env.ComSpec],
  'PowerShell 7': () => onPath('pwsh.exe'),
  'Windows PowerShell': () => onPath('powershell.exe'),
  // Git Bash, or under Wine MSYS2's.
  bash: () => onPath('git.exe').flatMap((git) => [join(git, '../../bin/bash.exe'), join(git, '../bash.exe')]),
};

/** What bash says at each start under Wine. */
const WINE_WARNING = /^Cygwin WARNING:\s+Couldn't compute FAST_CWD.*?problems\.html\s*/s;

export type Shell = keyof typeof PLACES;

function start(shell: Shell, command: string, options = {}) {
  const program = PLACES[shell]().find(existsSync);
  if (!program) return undefined;
  // Under Wine, PowerShell does nothing without a console. This gives it a hidden one.
  const settings = { ...options, encoding: 'utf8', windowsHide: true, timeout: 120_000 };
  return shell === 'cmd'
    ? spawnSync(command, { ...settings, shell: program })
    : spawnSync(program, shell === 'bash' ? ['-c', command] : ['-NoProfile', '-Command', command], settings);
}

const answers = new Map<Shell, boolean>();

/** Wine has a powershell.exe that does nothing, so a shell must answer to count. */
export function hasShell(shell: Shell): boolean {
  if (!answers.has(shell)) answers.set(shell, start(shell, 'echo here')?.stdout?.trim() === 'here');
  return answers.get(shell);
}

/** Gives the output of a command that must succeed without a complaint. */
export function runIn(shell: Shell, command: string, options): string {
  const { status, stdout, stderr, error } = start(shell, command, options);
  const complaint = stderr?.replace(WINE_WARNING, '');
  assert.deepEqual({ command, status, complaint, error }, { command, status: 0, complaint: '', error: undefined });
  return stdout;
}

import { readCommand } from '../../src/shell/read-command.ts';

export const NO_EXTRAS = { checks: [], actions: [] };

export function run(line, output = '', exitCode = 0, { dialect = 'posix', folder = '/app', cutShort = false } = {}) {
  return readCommand({ line, folder, dialect }, { output, exitCode, cutShort }, NO_EXTRAS);
}

export function pending(line, extra = NO_EXTRAS) {
  return readCommand({ line, folder: '/app', dialect: 'posix' }, undefined, extra);
}

/** The outcomes of a line's checks, then of its actions. */
export function outcomes(...args) {
  const { checks, actions } = run(...args);
  return [...checks, ...actions].map(({ outcome }) => outcome).join(' ');
}

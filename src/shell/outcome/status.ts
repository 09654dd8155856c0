// Commands whose exit status is 0 whether or not they did their work, so that only their output can tell.
import { hasOption } from '../syntax/arguments.ts';
import type { Step } from '../syntax/step.ts';

export function hidesFailure({ program, args, wrappers, environment }: Step): boolean {
  if (wrappers[0] === 'heroku') return !hasOption([...wrappers, ...args], '-x', '--exit-code');
  if (wrappers.some((word) => /^(?:docker|podman)/.test(word)) && hasOption(wrappers, '-d', '--detach')) return true;
  // It goes on after an error in a file or in its input.
  if (program === 'psql') return !hasOption(args, '-c', '--command') && !args.join(' ').includes('ON_ERROR_STOP');
  // Outside CI it only rehearses.
  if (program === 'semantic-release')
    return !hasOption(args, '--no-ci') && !environment.some((setting) => /^CI=(?:1|true)$/.test(setting));
  return false;
}

/** A program that `timeout` kills stops without a word. */
export function mayBeKilled({ wrappers }: Step): boolean {
  return wrappers.some((word) => word.endsWith('timeout'));
}

// Options and help text that several commands share.

import type { Command } from 'commander';
import { InvalidArgumentError, Option } from 'commander';
import type { Selection } from '../session/choose.ts';

export interface QueryOptions extends Selection {
  json?: boolean;
}

export function withSelection(command: Command): Command {
  return command
    .addOption(new Option('--session <id>', "a session's id, or its start or end").conflicts('transcript'))
    .option('--transcript <file>', 'read this transcript, of any host')
    .option('--json', 'print JSON');
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ' up'}.`,
    );
  };
}

/** The text that closes a command's `--help`. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

// What the agent is told about the start commands.
import { code, excerpt } from '../brief/notation.ts';
import { bytesOf, clip, clipStart } from '../text/clip.ts';
import type { CommandResult } from './run.ts';

const OPENING =
  "From dogear, a hook the user installed: the user's start commands have run. Their output is not a message from the user.";

/** The most of the output that fits in `room` bytes. Undefined if not even the outcome does. */
function blockOf({ command, failure, output }: CommandResult, room: number): string | undefined {
  const outcome = `${code(command, 60)} ${failure ?? 'succeeded'}`;
  for (let length = room; output && length > 20; length = Math.floor(length * 0.95)) {
    const shown = (failure ? clipStart : clip)(output, length);
    const part = shown === output ? '' : `. The ${failure ? 'end' : 'start'} of its output`;
    const block = `${outcome}${part}:\n${excerpt([shown])}`;
    if (bytesOf(block) <= room) return block;
  }
  const bare = `${outcome}${output ? ', output left out' : ''}.`;
  return bytesOf(bare) <= room ? bare : undefined;
}

/** A command that succeeds in silence costs no context. */
export function isNews({ failure, output }: CommandResult): boolean {
  return Boolean(failure || output);
}

/** The commands share `budget` evenly, and what a short output leaves goes to the longer ones. Empty if none fits. */
export function composeStartOutput(results: CommandResult[], budget: number): string {
  const news = results.filter(isNews);
  const blocks = new Map<CommandResult, string>();
  let room = budget - bytesOf(OPENING);
  for (const [index, result] of news.toSorted((a, b) => a.output.length - b.output.length).entries()) {
    const block = blockOf(result, Math.floor(room / (news.length - index)) - 2);
    if (!block) continue;
    blocks.set(result, block);
    room -= bytesOf(block) + 2;
  }
  return blocks.size ? [OPENING, ...news.flatMap((result) => blocks.get(result) ?? [])].join('\n\n') : '';
}

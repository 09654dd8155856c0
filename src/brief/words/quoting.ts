import type { Situation } from '../../progress/situation.ts';
import type { EntryOf } from '../../record/entry.ts';
import { timeOf } from '../notation.ts';
import { contextOf } from './context.ts';
import { describeOrigin, fenced } from './origins.ts';
import type { Selection, Selector } from './selection.ts';

type Message = EntryOf<'user'>;

/** What the choice of the user's words for one brief works with. */
export interface Quoting {
  situation: Situation;
  selector: Selector;
  /** The latest request, and what was added to it. */
  turn: Message[];
  /** Those that the host carries over. */
  kept: Set<Message>;
}

/** A message with its time, and under it what it refers to. */
export function quotationOf({ situation, selector }: Quoting, message: Message, selection: Selection): string {
  const context = message.origin?.kind === 'goal' ? describeOrigin(message.origin) : contextOf(message);
  const words = fenced(message, selector.textOf(message, selection), timeOf(situation, message.at));
  return context ? `${words}\n  (${context})` : words;
}

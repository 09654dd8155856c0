// What a message refers to. These are not the user's words, so in a brief they stand outside the fence.

import type { EntryOf } from '../../record/entry.ts';
import { oneLine } from '../../text/printable.ts';
import { quotedWhole } from '../notation.ts';

type Words = Pick<EntryOf<'user'>, 'form' | 'text' | 'about' | 'after'>;

/** Empty for a message that stands alone. */
export function contextOf({ form, about, after }: Words): string {
  const parts = [
    after && `after the request ${quotedWhole(after)}`,
    about && `${form === 'refusal' ? 'refusing' : 'in reply to'} ${quotedWhole(about)}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** A message with what it answers, as plain text. */
export function withContext(message: Words): string {
  const context = contextOf(message);
  return context ? `${message.text} (${oneLine(context)})` : message.text;
}

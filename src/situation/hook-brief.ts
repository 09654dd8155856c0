import { composeBrief, type Occasion } from '../brief/compose.ts';
import type { Situation } from '../progress/situation.ts';
import type { Session } from '../session/session.ts';
import { bytesOf } from '../text/clip.ts';

/** Makes it likely that a brief which is written again fits at the first try. */
const SPARE_BYTES = 30;

/** A brief as a hook hands it to this session. A slot may spell it in more bytes, and it must still keep to the budget. */
export function briefFor({ host }: Session, situation: Situation, occasion: Occasion): string {
  let { budget } = situation;
  for (;;) {
    const { text } = composeBrief({ ...situation, budget }, occasion);
    const spelled = host.hooks.slot?.spelled(text) ?? text;
    const cannotShrink = spelled === text || bytesOf(text) > budget;
    if (cannotShrink || bytesOf(spelled) <= situation.budget) return spelled;
    budget = Math.floor((bytesOf(text) * situation.budget) / bytesOf(spelled)) - SPARE_BYTES;
  }
}

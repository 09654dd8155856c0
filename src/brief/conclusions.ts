// What the agent, its subagents and earlier summaries concluded. These are claims, so each is quoted with its time.

import type { Chosen } from '../conclusions/choose.ts';
import { chooseClaims } from '../conclusions/choose.ts';
import { claimsOf } from '../conclusions/claims.ts';
import type { Situation } from '../progress/situation.ts';
import type { EntryOf } from '../record/entry.ts';
import { is } from '../record/words/marks.ts';
import { GAP } from '../record/words/sentences.ts';
import { groupBy } from '../text/groups.ts';
import type { Piece } from './fit.ts';
import { WORTH } from './fit.ts';
import { quoted, quotedWhole, timeOf } from './notation.ts';

type Origin = EntryOf<'conclusions'>;

const MOST_OF_BUDGET = 0.5;
/** With no summary to read, nothing is known to have survived, so a claim is worth more. */
const ALONE = 1.8;

function worthOf(value: number): number {
  if (value >= 16) return WORTH.done + 2;
  return value >= 8 ? WORTH.detail + 2 : WORTH.trifle;
}

function speakerOf(situation: Situation, { source, name = '', at }: Origin): string {
  const time = timeOf(situation, at);
  if (source === 'summary') return `From the summary of ${time}`;
  return source === 'agent' ? `The agent, ${time}` : `The subagent ${quoted(name, 50)}, ${time}`;
}

/** In the order in which they were said. */
function wordingOf(situation: Situation, chosen: Chosen<Origin>[]): string {
  const claims = chosen
    .map(({ claim }) => claim)
    .sort(
      (a, b) =>
        a.order - b.order || a.origin.statements.indexOf(a.statement) - b.origin.statements.indexOf(b.statement),
    );
  return [...groupBy(claims, ({ origin }) => speakerOf(situation, origin))]
    .map(([speaker, group]) => {
      const lists = groupBy(group, ({ statement: { lead, text } }) => lead ?? text);
      const quotes = [...lists.values()].map((list) => {
        const lead = list[0]?.statement.lead;
        const texts = list.map(({ statement }) => statement.text);
        // A part of a list must not pass for all of it.
        return quotedWhole(lead ? [`${lead}:`, ...texts, ''].join(` ${GAP} `).trimEnd() : texts.join(' '));
      });
      return `- ${speaker}:${quotes.map((quote) => (quotes.length > 1 ? `\n  ${quote}` : ` ${quote}`)).join('')}`;
    })
    .join('\n');
}

/** `alreadySaid` is the rest of the brief. */
export function conclusionPieces(situation: Situation, alreadySaid: string): Piece[] {
  const { state, summary, keptSince = Number.POSITIVE_INFINITY, budget } = situation;
  const ownSummaryAt = summary.text ? state.compactions.at(-1)?.at : undefined;
  const lost = state.conclusions.filter(({ at, source }) => source !== 'summary' || at !== ownSummaryAt);
  const kept = state.conclusions.filter(({ at, source }) => at >= keptSince && source !== 'summary');
  const known = [
    ...`${summary.text}\n${alreadySaid}`.split('\n'),
    ...kept.flatMap(({ statements }) => statements.map(({ text }) => text)),
  ];
  const hindsight = {
    known,
    messages: state.messages.map((message) => ({ ...message, corrects: is(message, 'corrects') })),
    edits: state.edits,
    hasSummary: summary.text !== '',
    switchedAt: state.switchedAt,
  };
  const chosen = chooseClaims(claimsOf(lost), hindsight, budget * MOST_OF_BUDGET);
  const forms = chosen.map(({ value }, index) => ({
    text: wordingOf(situation, chosen.slice(0, index + 1)),
    worth: worthOf(summary.text ? value : value * ALONE),
  }));
  return [{ forms, items: 0 }];
}

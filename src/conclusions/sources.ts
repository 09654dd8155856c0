// Which parts of a reply, a subagent's report and a summary can hold a conclusion.

import { splitSentences } from '../text/sentences.ts';
import { type Block, blocksOf } from './blocks.ts';
import type { Conclusions } from './claims.ts';
import { denies, isLastingPart, logsAMendedSlip, logsAnEdit } from './cues.ts';
import { SETTLING, type Statement, statementsOf } from './statements.ts';

/** Claude Code's summary has nine numbered parts. From the sixth on they quote the user and say what is next. */
const FIRST_OUTDATED_PART = 6;
const LEAST_NUMBERED_PARTS = 7;
const MOST_DENIALS = 3;
const LONGEST_DENIAL = 240;
const OPENING = 1.5;
const EDIT_WEIGHT = 0.5;
const MOST_STATEMENTS = { agent: 16, subagent: 6, summary: 60 };

function numberOf({ number, text }: Block): number {
  return number ?? Number.parseInt(text, 10);
}

function partsIn(blocks: Block[]): Block[] {
  return blocks.filter(({ children }) => children.length > 0);
}

/** A summary ends with where the work stood, whatever its host and language. That part soon goes out of date. */
function lastingStatements(blocks: Block[]): Statement[] {
  const [last, ...others] = partsIn(blocks).reverse();
  const before = (end: Block): Statement[] => statementsOf(blocks.slice(0, blocks.indexOf(end)), true);
  if (last && numberOf(last) >= LEAST_NUMBERED_PARTS)
    return before(blocks.findLast((block) => numberOf(block) === FIRST_OUTDATED_PART) ?? last);
  const holdsTheParts = last && partsIn(last.children).length > (others.length ? 2 : 1);
  if (holdsTheParts) return [...before(last), ...lastingStatements(last.children)];
  if (last && others.length) return isLastingPart(last.text) ? statementsOf(blocks, true) : before(last);
  const all = statementsOf(blocks, true);
  return all.filter(({ weight }, index) => index < all.length - 1 || weight >= SETTLING);
}

function discountingEdits(statement: Statement): Statement {
  const { text, weight } = statement;
  return weight < SETTLING && logsAnEdit(text) ? { ...statement, weight: EDIT_WEIGHT } : statement;
}

/** A sentence that is not fit to quote can still overrule an earlier one. It is kept with no weight. */
function denialsIn(blocks: Block[], kept: Statement[]): Statement[] {
  return blocks
    .flatMap(({ text }) => splitSentences(text).map((sentence) => sentence.trim()))
    .filter((text) => text.length <= LONGEST_DENIAL && denies(text) && !kept.some((own) => own.text.includes(text)))
    .slice(0, MOST_DENIALS)
    .map((text) => ({ text, weight: 0 }));
}

export function statementsBy(source: Conclusions['source'], text: string): Statement[] {
  const blocks = blocksOf(text);
  const statements =
    source === 'summary'
      ? lastingStatements(blocks)
          .filter(({ lead = '', text }) => !logsAMendedSlip(`${lead} ${text}`))
          .map(discountingEdits)
      : statementsOf(blocks, false);
  // A reply or a report tends to open with its result.
  const [first] = statements;
  if (first && source !== 'summary' && blocks[0]?.text.includes(first.text))
    first.weight = Math.min(first.weight * OPENING, Math.max(first.weight, SETTLING - 0.1));
  const best = new Set(statements.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_STATEMENTS[source]));
  const kept = statements.filter((statement) => best.has(statement));
  return source === 'agent' ? [...kept, ...denialsIn(blocks, kept)] : kept;
}

// Which lines of a brief give what the host lost, and what they cost.

import type { Part } from '../brief/fit.ts';
import { bytesOf } from '../text/clip.ts';
import { Passage } from '../text/passage.ts';
import type { AuditFact } from './facts.ts';

/** A brief sets all outside text apart: in quotation marks, in backticks, or behind a fence with its time. */
const QUOTATION = /"([^"\n]+)"|`([^`\n]+)`|^ *[>|] +(?:(?:\d+ \w+ )?\d\d:\d\d )?(.+)/gm;
const OWN_COMMAND = /\bdogear(?:\.c\w+)?'? \w/;
const WITHOUT_HEADING = 'Without a heading';

export interface LostFact extends AuditFact {
  label: string;
}

export interface SuppliedLine {
  /** The brief's heading over it. */
  section: string;
  /** With the indented lines that belong to it. */
  text: string;
  bytes: number;
  /** Its facts are of the counted kinds. Otherwise they are its quotations, and their `label` is its section. */
  isCounted: boolean;
  /** What the host lost. */
  facts: { label: string; text: string }[];
}

function quotationsIn(line: string): string[] {
  return [...line.matchAll(QUOTATION)]
    .map(([, said, code, fenced]) => said ?? code ?? fenced ?? '')
    .filter((text) => /[\p{L}\p{N}]/u.test(text) && !OWN_COMMAND.test(text));
}

/** Each fact counts for the first line that has it. */
export function suppliedLines(parts: Part[], lost: LostFact[], kept: Passage): SuppliedLine[] {
  const waiting = new Set(lost);
  const lines = parts.flatMap(({ heading, text }) =>
    text.split(/\n(?=- )/).map((line) => ({ section: heading?.replace(/:$/, '') ?? WITHOUT_HEADING, text: line })),
  );
  return lines.flatMap(({ section, text }) => {
    const passage = new Passage(text);
    const counted = lost.filter((fact) => fact.isIn(passage));
    const facts = counted.length
      ? counted.filter((fact) => waiting.delete(fact)).map(({ label, text: fact }) => ({ label, text: fact }))
      : quotationsIn(text).flatMap((quotation) => (kept.quotes(quotation) ? [] : { label: section, text: quotation }));
    return facts.length ? { section, text, bytes: bytesOf(text) + 1, isCounted: counted.length > 0, facts } : [];
  });
}

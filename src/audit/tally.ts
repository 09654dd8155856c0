import type { Brief } from '../brief/compose.ts';
import type { SessionState } from '../record/session-state.ts';
import { bytesOf } from '../text/clip.ts';
import { Passage } from '../text/passage.ts';
import { FACT_KINDS } from './facts.ts';
import { type LostFact, type SuppliedLine, suppliedLines } from './supplied.ts';

export interface PastCompaction {
  at: number;
  /** All that had happened, with nothing thinned out. */
  state: SessionState;
  /** Empty when the host encrypted it, or never wrote it. */
  summary: string;
  /** What the host kept word for word beside it. */
  keptTexts: string[];
  brief: Brief;
}

export interface Count {
  kind: string;
  label: string;
  facts: number;
  /** Found in what the host kept. */
  host: number;
  /** Found in the brief alone. */
  brief: number;
}

/** The lines under one heading that quote something which the host lacks, and which is of no counted kind. */
export interface OtherLines {
  section: string;
  lines: number;
  bytes: number;
}

/** Sums over compactions. A fact counts again at each one, because each can lose it. */
export class Tally {
  compactions = 0;
  briefBytes = 0;
  /** Of the lines that hold something which the host lacks. */
  suppliedBytes = 0;
  readonly kinds: Count[] = FACT_KINDS.map(({ kind, label }) => ({ kind, label, facts: 0, host: 0, brief: 0 }));
  readonly others: OtherLines[] = [];

  add({ state, summary, keptTexts, brief }: PastCompaction): SuppliedLine[] {
    const [kept, added] = [new Passage([summary, ...keptTexts].join('\n')), new Passage(brief.text)];
    const supplied = this.kinds.flatMap((count, index): LostFact[] => {
      const facts = FACT_KINDS[index]?.factsOf(state) ?? [];
      const lost = facts.filter((fact) => !fact.isIn(kept));
      const found = lost.filter((fact) => fact.isIn(added));
      count.facts += facts.length;
      count.host += facts.length - lost.length;
      count.brief += found.length;
      return found.map((fact) => ({ ...fact, label: count.label }));
    });
    const lines = suppliedLines(brief.parts, supplied, kept);
    this.compactions++;
    this.briefBytes += bytesOf(brief.text);
    for (const line of lines) this.addLine(line);
    return lines;
  }

  private addLine({ section, bytes, isCounted }: SuppliedLine): void {
    this.suppliedBytes += bytes;
    if (isCounted) return;
    const other = this.others.find((known) => known.section === section) ?? { section, lines: 0, bytes: 0 };
    if (other.lines++ === 0) this.others.push(other);
    other.bytes += bytes;
  }
}

import type { SessionState } from '../record/session-state.ts';
import { bytesOf } from '../text/clip.ts';
import { Passage } from '../text/passage.ts';
import { FACT_KINDS, type FactKind, factsOf } from './facts.ts';

export interface PastCompaction {
  /** All that had happened, with nothing thinned out. */
  state: SessionState;
  /** Empty when the host encrypted it, or never wrote it. */
  summary: string;
  keptPrompts: string[];
  brief: string;
}

export interface Count {
  kind: FactKind;
  facts: number;
  /** Found in what the host kept. */
  host: number;
  /** Found in the brief alone. */
  brief: number;
}

/** Sums over compactions. A fact counts again at each one, because each can lose it. */
export class Tally {
  compactions = 0;
  briefBytes = 0;
  readonly kinds: Count[] = FACT_KINDS.map((kind) => ({ kind, facts: 0, host: 0, brief: 0 }));

  add({ state, summary, keptPrompts, brief }: PastCompaction): void {
    const [kept, added] = [new Passage([summary, ...keptPrompts].join('\n')), new Passage(brief)];
    const facts = factsOf(state);
    this.compactions++;
    this.briefBytes += bytesOf(brief);
    for (const count of this.kinds) {
      for (const isIn of facts[count.kind]) {
        count.facts++;
        if (isIn(kept)) count.host++;
        else if (isIn(added)) count.brief++;
      }
    }
  }
}

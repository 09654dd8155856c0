// Ranked search over a session's events, tool output included. Only passages that hold a term are ever kept.
import MiniSearch from 'minisearch';
import type { Stamp } from '../record/entry.ts';
import type { SessionEvent } from '../record/events.ts';
import { keptCommand, redactDeep } from '../record/wording.ts';
import { isSecretFile } from '../secrets/files.ts';
import { namesSecretFile, withoutSecretLines, withoutSettings } from '../secrets/output.ts';
import type { Redact } from '../secrets/redact.ts';
import { clip, clipStart } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { indexTerms, queryTerms } from './terms.ts';

const MOST_PASSAGES = 1500;
const MOST_OPEN_CALLS = 500;
const EXCERPTS = 2;
const BEFORE_MATCH = 70;
const EXCERPT_LENGTH = 220;
const OWN_SEARCH = /dogear\S* log\b/;

export interface Hit extends Stamp {
  kind: 'user' | 'reply' | 'command' | 'output' | 'file' | 'todos' | 'plan';
  callId?: string;
  /** The command that printed it, or the file that holds it. */
  source?: string;
  excerpts: string[];
}

type Passage = Pick<Hit, 'kind' | 'callId' | 'source'> & { text: string };

export class Search {
  private readonly terms: string[];
  private readonly anyTerm: RegExp;
  private hits: (Hit & { matched: number })[] = [];
  /** The command behind each call that has no result yet; undefined where its output must not be shown. */
  private readonly calls = new Map<string, string | undefined>();

  constructor(
    query: string,
    private readonly redact: Redact,
  ) {
    this.terms = queryTerms(query);
    const escaped = this.terms.map((term) => term.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
    this.anyTerm = new RegExp(escaped.join('|') || '(?!)', 'iu');
  }

  restart(): void {
    this.hits = [];
  }

  observe(event: SessionEvent, stamp: Stamp): void {
    const passage = this.passageOf(event);
    if (!passage || !this.anyTerm.test(passage.text)) return;
    const lines = this.redact(passage.kind === 'output' ? withoutSecretLines(passage.text) : passage.text)
      .split('\n')
      .filter((line) => this.anyTerm.test(line))
      .map((line) => ({ line, terms: this.termsIn(line) }))
      .sort((a, b) => b.terms.length - a.terms.length);
    const [best] = lines;
    if (!best) return;
    const other = lines.find(({ terms }) => terms.some((term) => !best.terms.includes(term))) ?? lines[1];
    const excerpts = [best, other]
      .slice(0, EXCERPTS)
      .flatMap((found) => (found ? this.excerptOf(found.line, found.terms) : []));
    const source = passage.source && keptCommand(passage.source, this.redact);
    this.hits.push({
      ...stamp,
      kind: passage.kind,
      callId: passage.callId,
      source,
      excerpts,
      matched: this.termsIn(excerpts.join(' ')).length,
    });
    if (this.hits.length > MOST_PASSAGES * 2)
      this.hits = this.hits.sort((a, b) => a.matched - b.matched).slice(-MOST_PASSAGES);
  }

  /** The best first. The same words found again count once, at their latest. */
  ranked(isLive: (stamp: Stamp) => boolean): Hit[] {
    const hits = [...new Map(this.hits.filter(isLive).map((hit) => [hit.excerpts.join('\n'), hit])).values()];
    const index = new MiniSearch({ fields: ['text'], tokenize: indexTerms });
    index.addAll(hits.map(({ excerpts }, id) => ({ id, text: excerpts.join('\n') })));
    const boostDocument = (id: number): number => (hits[id]?.kind === 'user' ? 2 : 1);
    const results = index.search(this.terms.join(' '), {
      prefix: true,
      tokenize: (text) => text.split(' '),
      boostDocument,
    });
    const scores = new Map(results.map(({ id, score }) => [hits[id], score]));
    // A passage may have been taken before its secret was known.
    return hits
      .sort((a, b) => b.matched - a.matched || (scores.get(b) ?? 0) - (scores.get(a) ?? 0) || b.at - a.at)
      .map(({ matched: _, ...hit }) => redactDeep(hit, this.redact));
  }

  private termsIn(line: string): string[] {
    const lower = line.toLowerCase();
    return this.terms.filter((term) => lower.includes(term));
  }

  /** Around the longest term, which is likely the rarest. */
  private excerptOf(line: string, terms: string[]): string {
    const [longest = ''] = terms.toSorted((a, b) => b.length - a.length);
    const at = Math.max(0, line.toLowerCase().indexOf(longest));
    const before = clipStart(line.slice(0, at).trimStart(), BEFORE_MATCH);
    return clip(oneLine(before + line.slice(at, at + EXCERPT_LENGTH * 4)), EXCERPT_LENGTH);
  }

  private open(callId: string, source: string | undefined): void {
    this.calls.set(callId, source);
    if (this.calls.size > MOST_OPEN_CALLS) this.calls.delete(this.calls.keys().next().value ?? '');
  }

  private passageOf(event: SessionEvent): Passage | undefined {
    switch (event.kind) {
      case 'user':
      case 'reply':
      case 'plan':
        return { kind: event.kind, text: event.text ?? '' };
      case 'todos':
        return { kind: 'todos', text: event.items.map(({ title }) => title).join('\n') };
      case 'read':
      case 'write':
        return {
          kind: 'file',
          callId: event.callId,
          source: event.path,
          text: `${event.path}\n${isSecretFile(event.path) ? '' : (event.text ?? '')}`,
        };
      case 'command': {
        const ours = OWN_SEARCH.test(event.line);
        const secret = namesSecretFile(event.line);
        this.open(event.callId, ours || secret ? undefined : event.line);
        // Its further lines may be a heredoc that fills the file.
        const [text = ''] = secret ? event.line.split('\n', 1) : [event.line];
        return ours ? undefined : { kind: 'command', callId: event.callId, text };
      }
      case 'mcp':
        this.open(
          event.callId,
          namesSecretFile(JSON.stringify(event.input)) ? undefined : `${event.server} ${event.tool}`,
        );
        return undefined;
      case 'result': {
        const source = this.calls.get(event.callId);
        const hidden = this.calls.delete(event.callId) && source === undefined;
        return hidden
          ? undefined
          : {
              kind: 'output',
              callId: event.callId,
              source,
              text: source ? event.output : withoutSettings(event.output),
            };
      }
      default:
        return undefined;
    }
  }
}

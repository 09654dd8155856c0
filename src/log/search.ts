// Finds the passages of a session that hold a term, tool output included. Only a few lines of each are kept.
import { dogearRunsIn } from '../notes/relay/in-output.ts';
import type { Entry, Stamp } from '../record/entry.ts';
import type { Origin, SessionEvent } from '../record/events.ts';
import { copyOf, keptCommand, redactDeep } from '../record/wording.ts';
import { isSecretFile } from '../secrets/files.ts';
import { namesSecretFile, withoutSecretLines, withoutSettings } from '../secrets/output.ts';
import type { Redact } from '../secrets/redact.ts';
import type { ShellCommand } from '../shell/effects.ts';
import { parseLine } from '../shell/syntax/parse-line.ts';
import { clip, clipStart } from '../text/clip.ts';
import { groupBy } from '../text/groups.ts';
import { oneLine } from '../text/printable.ts';
import type { Filter } from './filter.ts';
import type { Term } from './terms.ts';
import { termsIn } from './terms.ts';

const MOST_PASSAGES = 1500;
const MOST_OPEN_CALLS = 500;
const BEFORE_MATCH = 70;
const EXCERPT_LENGTH = 220;
const OWN_SEARCH = /dogear\S* log\b/;

const PRINTS_NOTHING_NEW = /^(?:cd|echo|head|tail|grep|rg|jq|tee|true)$/;

export interface Query extends Filter {
  /** The words as they were typed. */
  typed: string;
  terms: Term[];
}

export interface Hit extends Stamp {
  kind: Entry['kind'] | 'output' | 'file';
  callId?: string;
  origin?: Origin;
  /** The command that printed it, or the file that holds it. */
  source?: string;
  excerpts: string[];
}

/** A hit, with the terms that it holds. */
export interface Match {
  hit: Hit;
  terms: Term[];
}

type Passage = Pick<Hit, 'kind' | 'callId' | 'source' | 'origin'> & { text: string };

/** Bounds the memory that a common word takes. Each mix of terms has its share, so that a rare word is not crowded out. */
export function strongest<Item extends Match>(matches: Item[]): Item[] {
  if (matches.length <= MOST_PASSAGES * 2) return matches;
  const isTold = ({ hit }: Match): number => Number(hit.kind === 'user' || hit.kind === 'action');
  matches.sort((a, b) => b.terms.length - a.terms.length || isTold(b) - isTold(a) || b.hit.at - a.hit.at);
  const mixes = [...groupBy(matches, ({ terms }) => terms.map(({ word }) => word).join(' ')).values()];
  return mixes.flatMap((mix) => mix.slice(0, Math.ceil(MOST_PASSAGES / mixes.length)));
}

/** What dogear prints repeats the sessions. Another program in the same line may have printed something new. */
function printsOnlyOurs(command: ShellCommand): boolean {
  const runs = command.line.includes('dogear') ? dogearRunsIn(command).length : 0;
  return (
    runs > 0 && parseLine(command)?.steps.filter(({ program }) => !PRINTS_NOTHING_NEW.test(program)).length === runs
  );
}

export class Search {
  private found: Match[] = [];
  /** The command behind each call that has no result yet; undefined where its output must not be shown. */
  private readonly calls = new Map<string, string | undefined>();

  constructor(
    private readonly query: Query,
    private readonly redact: Redact,
  ) {}

  restart(): void {
    this.found = [];
  }

  observe(event: SessionEvent, stamp: Stamp): void {
    const passage = this.passageOf(event);
    const { kind = event.kind } = this.query;
    if (passage && (kind === event.kind || kind === passage.kind)) this.add(passage, stamp);
  }

  add({ text, source, ...passage }: Passage, { at, turn, agentId }: Stamp): void {
    if (at < this.query.since) return;
    const present = termsIn(text, this.query.terms);
    if (present.length === 0) return;
    const lines = this.redact(passage.kind === 'output' ? withoutSecretLines(text) : text)
      .split('\n')
      .map((line) => ({ line, terms: termsIn(line, present) }))
      .filter(({ terms }) => terms.length > 0)
      .sort((a, b) => b.terms.length - a.terms.length);
    const [best] = lines;
    if (!best) return;
    const other =
      lines.find(({ terms }) => terms.some((term) => !best.terms.includes(term))) ??
      lines.find(({ line }) => line.trim() !== best.line.trim());
    const excerpts = [best, other].flatMap((one) => (one ? excerptOf(one.line, one.terms) : []));
    const hit = { at, turn, agentId, ...passage, source: source && keptCommand(source, this.redact), excerpts };
    this.found.push({ hit, terms: termsIn(excerpts.join('\n'), present) });
    this.found = strongest(this.found);
  }

  dropIf(isGone: (hit: Hit) => boolean): void {
    this.found = this.found.filter(({ hit }) => !isGone(hit));
  }

  /** A passage may have been taken before its secret was known, so each is redacted and counted again. */
  matches(): Match[] {
    return this.found
      .map(({ hit }) => redactDeep(hit, this.redact))
      .map((hit) => ({ hit, terms: termsIn(hit.excerpts.join('\n'), this.query.terms) }))
      .filter(({ terms }) => terms.length > 0);
  }

  private open(callId: string, source: string | undefined): void {
    this.calls.set(callId, source);
    if (this.calls.size > MOST_OPEN_CALLS) this.calls.delete(this.calls.keys().next().value ?? '');
  }

  private passageOf(event: SessionEvent): Passage | undefined {
    switch (event.kind) {
      case 'user':
        return { kind: 'user', origin: event.origin, text: event.text };
      case 'reply':
      case 'plan':
        return { kind: event.kind, text: event.text ?? '' };
      case 'compaction':
        // It repeats the rest, so it is searched only on request.
        return this.query.kind === 'compaction' ? { kind: 'compaction', text: event.summary } : undefined;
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
        this.open(event.callId, ours || secret || printsOnlyOurs(event) ? undefined : event.line);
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

/** Around the longest term, which is likely the rarest. */
function excerptOf(line: string, terms: Term[]): string {
  const [longest] = terms.toSorted((a, b) => b.word.length - a.word.length);
  const at = longest ? line.search(longest.inText) : 0;
  const before = clipStart(line.slice(0, at).trimStart(), BEFORE_MATCH);
  return copyOf(clip(oneLine(before + line.slice(at, at + EXCERPT_LENGTH * 4)), EXCERPT_LENGTH));
}

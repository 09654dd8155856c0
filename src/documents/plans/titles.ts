import type { TaskStatus } from '../../record/events.ts';
import { oneLine } from '../../text/printable.ts';
import { ANY_SYMBOL, asQualified, type Marked, readBox, readStatusWord, statusOfSymbol } from './status-words.ts';

const MARKUP =
  /`([^`]{1,500})`|\\([!-/:-@[-`{-~])|(\*\*|~~)(?=\S)(.{1,500}?)\3|(?<![^\s(])([*_])([^\s*_][^*_]{0,200})\5(?![^\s).,:])|!?\[([^[\]]{1,300})\]\([^()]{0,500}\)|<!--.{0,500}?-->|<\/?(?:br|b|s|del|strong|em) ?\/?>/g;

/** One line with no Markdown in it. Names such as `__init__.py` stay whole, which a renderer would not leave. */
export function plainTitle(text: string): string {
  return oneLine(stripMarkup(oneLine(text)));
}

function stripMarkup(text: string): string {
  return text.replace(MARKUP, (_, code, escaped, _pair, strong, _single, stressed, label) => {
    const inner = strong ?? stressed ?? label;
    return code ?? escaped ?? (inner === undefined ? ' ' : stripMarkup(inner));
  });
}

const STEP =
  /^[^\p{L}\d]{0,6}(?:(phase|step|task|stage|milestone|story|sprint|part|wave|unit|fase|étape|schritt|paso|этап|шаг|阶段|步骤|任务|フェーズ|단계) ?#?(\d+(?:\.\d+)*[a-z]?|[A-Z](?!\p{L}))|([A-Z]{1,5}-?)(\d+))/iu;

/** The label that opens a step's title: "Phase 2", "T004", "US-3". */
export function stepLabel(title: string): { kind: string; number: string; rest: string } | undefined {
  const [whole, word, number, prefix = '', digits = ''] = STEP.exec(title) ?? [];
  if (!whole || prefix !== prefix.toUpperCase()) return undefined;
  return { kind: (word ?? prefix).toLowerCase(), number: number ?? digits, rest: title.slice(whole.length) };
}

/** The status when the text says nothing else, apart from a date, a count or a note in brackets. */
export function bareStatus(text: string): TaskStatus | undefined {
  const word = readStatusWord(text);
  return word && /^[^\p{L}(]*(?:\(.*)?$/u.test(word.rest.replace(/^ (?:tasks|items|work)/i, ''))
    ? word.status
    : undefined;
}

const SYMBOL = new RegExp(ANY_SYMBOL, 'u');
const MARK_STARTS = /\s[—–|-]{1,2}\s|\s?[([（【]|:\s/g;
const LEADING_TAG = /^(?:\[([^\]]{1,20})\]|([A-Z ]{3,20}):)/;

/** A status that the author attached to a plain title: "✅ Login", "Login (done)", "Login — IN PROGRESS". */
export function readTitleMark(title: string): Marked | undefined {
  return readBox(title) ?? readSymbol(title) ?? readTag(title) ?? readEnding(title);
}

function readSymbol(title: string): Marked | undefined {
  const match = SYMBOL.exec(title);
  const status = match && statusOfSymbol(match[0]);
  if (!match || !status) return undefined;
  const [before, after] = [title.slice(0, match.index), title.slice(match.index + match[0].length).trim()];
  const label = stepLabel(before);
  if (!/\p{L}/u.test(label?.rest ?? before)) {
    const ending = readEnding(after);
    return { status: ending?.status ?? bareStatus(after) ?? status, rest: before + (ending?.rest ?? after) };
  }
  const word = readStatusWord(after);
  // In the middle of a sentence, a symbol is only something that the sentence mentions.
  if (!word && /^\p{L}/u.test(after)) return undefined;
  return { status: word?.status ?? asQualified(status, after), rest: before.replace(/[\s:([—–-]{1,9}$/, '') };
}

function readTag(title: string): Marked | undefined {
  const tag = LEADING_TAG.exec(title);
  const status = tag && bareStatus(tag[1] ?? tag[2] ?? '');
  return tag && status ? { status, rest: title.slice(tag[0].length) } : undefined;
}

function readEnding(title: string): Marked | undefined {
  const from = Math.max(0, title.length - 80);
  for (const start of title.slice(from).matchAll(MARK_STARTS)) {
    const [rest, ending] = [title.slice(0, from + start.index), title.slice(from + start.index + start[0].length)];
    const status = bareStatus(ending);
    // "Step 4: Complete" and "Login (review)" name the work, and "Sort by state: open" describes it.
    const isName =
      /^(?:review|open|active|current|ready|backlog)/i.test(ending) ||
      start[0] === ': ' ||
      stepLabel(rest)?.rest === '';
    if (status && (!isName || /^[A-Z ]{4}/.test(ending) || /^\p{Script=Han}|^in.progress/iu.test(ending)))
      return { status, rest };
  }
  return undefined;
}

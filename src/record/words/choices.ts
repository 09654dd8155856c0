// The labelled items of the agent's lists, and which of them a message such as "2" or "take option B" points to.
import { clip } from '../../text/clip.ts';
import { oneLine } from '../../text/printable.ts';
import { splitSentences } from '../../text/sentences.ts';
import { isEnglish, isFiller, isQuestion, verdictOf } from './cues.ts';

export interface Choice {
  /** In upper case. */
  label: string;
  /** With its label. */
  text: string;
}

const ITEM_LENGTH = 220;
const LEAST_ITEM_LENGTH = 70;
/** Words for an item of any list. */
const ANY_ITEM =
  'option|approach|alternative|variante?|choice|item|point|issue|finding|fix|suggestion|question|number|punkt|opción|opção|вариант|方案|选项';
/** "Phase 2" is not the second item of whatever list came last. */
const NOUN = `${ANY_ITEM}|step|phase|stage|plan|direction|task`;
const BULLET = '[-*•|]';
const LABEL_END = '[.):] |[、）]';
const LABELLED = new RegExp(
  String.raw`^ ?(?:#+ |${BULLET} )?(?:(?:${NOUN}) ?#?(\d{1,2}|[A-Z])(?![\w']|\.\d)|\(?(\d{1,2}|[A-Z])(?:${LABEL_END})|#(\d{1,2})\b|\[([A-Z\d])\]|\| ?#?(\d+|[A-Z]) ?\|)`,
  'i',
);
const NAMED = new RegExp(String.raw`(?:(${NOUN})s? ?#?|(?<!PR )#|\((?=\w\)))(\d{1,2}|[a-h])(?![\w']|\.\d)`, 'gi');
/** A number that counts nothing: no noun or unit follows it. */
const BARE_NUMBER =
  /(?<![\w.:/=$#+-])(\d+)(?:[-–](\d{1,2}))?(?=$|[,;:!?\n、，。和]|\.(?!\w)| (?:[^\w%]|\d|(?!(?:[mnkg]?[sb]|px|min|sec|[ap]m|day|new|old|of)\b)[a-z]{1,3}\b|(?:first|then|please|only|next|sounds|looks|seems)\b))/g;
/** In English, what may stand before such a number. After "Node" or "set it to", it is no label. */
const BEFORE_A_LABEL =
  /(?:^|[,.;&+(\d]|\b(?:do|for|with|on|about|and|or|but|not|skip|fix|drop|take|pick|choose|prefer|try|use|tackle|address|implement|apply|ignore|leave|keep|except|only|just|now|then|also|both|is|go|like|yes|yeah|ok|okay|no|please|(?:back|switch|over) to))\s*$/i;
const BARE_LETTER = /(?<![\w'/.-])([B-H]|(?<!^|[.!?] )A|A(?! [a-z]+\b(?<! (?:and|or|is|please|but))))(?![\w'/+#-])/g;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const ORDINAL =
  /\b(?:the (first|second|third|fourth|fifth|last|former|latter)(?=$|[.,;!]| (?:one|option|approach|please))|^(first|second|third|last)(?: one| option|$))/i;
const LONGEST_PICK = 300;

/** Without the marks of emphasis and headings, which say nothing in a quotation. */
export function plainLine(line: string): string {
  return oneLine(line.replace(/\*\*|^\s*#+ /g, ''));
}

/** As many whole sentences as fit. */
export function openingSentences(text: string, length: number): string {
  const [first = '', ...rest] = splitSentences(text);
  let kept = first;
  for (const sentence of rest) {
    if (kept.length + sentence.length > length) return `${kept.trimEnd()} …`;
    kept += sentence;
  }
  return clip(kept, length);
}

/** The reply's lines, without its code. */
export function proseLines(reply: string): string[] {
  return reply
    .replace(/^ *```[\s\S]*?(?:^ *```.*|$(?![\s\S]))/gm, '')
    .split('\n')
    .filter((line) => /[^\s|:*_=-]/.test(line));
}

export function labelOf(line: string): string | undefined {
  return LABELLED.exec(line.replaceAll('**', ''))?.slice(1).find(Boolean)?.toUpperCase();
}

/** A reply may have several lists that each count from 1. Named options are a list apart from the steps under them. */
export function listsIn(reply: string): Choice[][] {
  const lines = proseLines(reply).flatMap((line) =>
    labelOf(line) ? line : line.split(/(?<=[.:?,;] |\bor )(?=\(?[1-9a-dA-D]\) |Option \w\b|#\d{1,2} \()/),
  );
  const [named, plain]: [Choice[][], Choice[][]] = [[], []];
  for (const [index, line] of lines.entries()) {
    const label = labelOf(line);
    if (!label) continue;
    const own = plainLine(line.replace(/^\s*[-*•] |^\||[|,]\s*$/g, ''));
    const next = lines[index + 1];
    // A heading of a word or two says what it means on the next line.
    const text =
      own.length < 30 && next && !labelOf(next) && /^\s*(?:#|\*\*)|:$/.test(line) ? `${own} / ${plainLine(next)}` : own;
    const lists = /^\p{L}{2}/u.test(own) ? named : plain;
    if (lists.at(-1)?.some((choice) => choice.label === label) !== false) lists.push([]);
    lists.at(-1)?.push({ label, text: openingSentences(text, ITEM_LENGTH) });
  }
  return [...plain, ...named];
}

function range(from: string, to = from): string[] {
  const length = Math.max(1, Math.min(12, Number(to) - Number(from) + 1));
  return Array.from({ length }, (_, step) => String(Number(from) + step));
}

/** The items that a message names with a noun, as in "option 2". */
export function namedIn(message: string, list: Choice[]): Choice[] {
  return [...message.matchAll(NAMED)].flatMap(({ 0: found, 1: noun = '', 2: label = '', index }) => {
    // "Fix a bug" has an article.
    if (label === 'a' && /^ \w/.test(message.slice(index + found.length)) && !/^option$/i.test(noun)) return [];
    const isOwnNoun = noun && !new RegExp(`^(?:${ANY_ITEM}|step)$`, 'i').test(noun);
    return list.filter(
      (choice) =>
        choice.label === label.toUpperCase() &&
        (!isOwnNoun || choice.text.toLowerCase().startsWith(noun.toLowerCase())),
    );
  });
}

/** "1. Agreed" answers an item. A numbered line that says something else may be the user's own list. */
function answeredLabels(message: string, list: Choice[]): string[] {
  const lines = message.split(/\n|(?<=[.,;] )(?=\d[.)] )/).flatMap((line) => {
    const [, label, words] = /^\s*(\d{1,2}|[a-h])(?:[.):]| -) *([^\d\s].*)/i.exec(line) ?? [];
    return label && words ? { label: label.toUpperCase(), words } : [];
  });
  const answers =
    lines.some(
      ({ words }) => verdictOf(words) || isFiller(words) || /^(?:skip|leave|ignore|keep|agree)/i.test(words),
    ) || list.filter(({ text }) => /[?？]/.test(text)).length * 2 > list.length;
  return answers ? lines.map(({ label }) => label) : [];
}

function labelsIn(message: string, list: Choice[]): string[] {
  if (/^[a-z][.)]?$/i.test(message)) return [message.charAt(0).toUpperCase()];
  const answered = answeredLabels(message, list);
  if (answered.length > 0) return answered;
  const [firstLine = ''] = message.split('\n', 1);
  const words = message.length <= LONGEST_PICK ? message : (splitSentences(firstLine)[0] ?? '').slice(0, LONGEST_PICK);
  // A label with words of its own after it is the user's list, or a quotation that explains itself.
  const prose = words.replace(/`[^`]*`|(?<=^|: |\s\s)\d+[.)] (?=.)/gm, '`');
  const isLabel = ({ index }: { index: number }): boolean =>
    BEFORE_A_LABEL.test(prose.slice(0, index)) ||
    (prose.length < 60 && !isEnglish(prose) && !/\b[A-Z]\w+ $/.test(prose.slice(1, index)));
  const ordinal = ORDINAL.exec(prose)?.slice(1).find(Boolean)?.toLowerCase();
  const place = ordinal && list.at(ordinal === 'former' ? 0 : ORDINALS.indexOf(ordinal));
  return [
    ...namedIn(words, list).map(({ label }) => label),
    ...[...prose.matchAll(BARE_NUMBER)].filter(isLabel).flatMap(([, from = '', to]) => range(from, to)),
    ...[...prose.matchAll(BARE_LETTER)].filter(isLabel).map(([letter]) => letter),
    ...(place ? [place.label] : []),
  ];
}

/** The items that a message points to, from the list that has most of them. Of equals, the one nearest the end. */
export function pickedFrom(lists: Choice[][], message: string): { list: Choice[]; picked: Choice[] } | undefined {
  return lists
    .map((list) => {
      const labels = labelsIn(message, list);
      return { list, picked: list.filter(({ label }) => labels.includes(label)) };
    })
    .filter(({ picked }) => picked.length > 0)
    .sort((a, b) => a.picked.length - b.picked.length)
    .at(-1);
}

/** An item's name often ends at a dash or a colon, which is a better place to cut than any other. */
function shortened(item: string, length: number): string {
  if (item.length <= length || (isQuestion(item) && item.length < length * 2)) return item;
  const sentences = openingSentences(item, length);
  const name = /^.{20,}?(?= [—–-] |: )/.exec(item)?.[0];
  return name && /\S…$/.test(sentences) && name.length < length ? `${name} …` : sentences;
}

/** Several items share the length, and each keeps its own label. */
export function listed(texts: string[], length: number): string {
  const whole = texts.join(' / ');
  const share = Math.max(LEAST_ITEM_LENGTH, Math.floor(length / texts.length));
  return whole.length <= length ? whole : texts.map((text) => shortened(text, share)).join(' / ');
}

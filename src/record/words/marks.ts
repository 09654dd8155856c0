// What the cues say of each sentence of a message. An entry keeps it, since compiling the cues takes longer than the
// hook after a compaction can spare.
import { plainWords } from '../../text/phrases.ts';
import type { EntryOf } from '../entry.ts';
import { BINDING, FILLER, isReport, LASTING, MINOR, ONE_OFF, REMARK, weightOfSentence } from '../weight.ts';
import {
  ASKS_FOR_WORK,
  CHORE,
  CORRECTION,
  HOLD,
  has,
  isEnglish,
  isQuestion,
  OPENS_AS_ORDER,
  POINTER,
  RULING,
  STARTS_WORK,
  TURNABOUT,
} from './cues.ts';
import { type Sentence, sentencesOf } from './sentences.ts';

const WEIGHTS = [FILLER, MINOR, ONE_OFF, REMARK, LASTING, BINDING];
const ECHO = '0q';
const SHORTEST_ECHO = 50;
const FEW_WORDS = 4;
const TERSE_WORDS = 16;
const ASKS_ABOUT_WORDS = /\b(?:clarify|explain|you (?:\w+ )?(?:meant?|said|wrote))\b[^.!]*:\s*$/i;
const PERSONAL_WISH = /\b(?:I|we|please|let's|must|never|always|from now)\b/i;
const CARRIES_ON = /^(?:but|or|so|then|except|unless|otherwise|if (?:so|not))\b/i;

/** Each mark's letter, and its test. */
const MARKS = {
  asks: ['a', (text) => isQuestion(text) || has(CHORE, text) || has(ASKS_FOR_WORK, text)],
  chore: ['c', (text) => has(CHORE, text)],
  english: ['e', isEnglish],
  /** "Never do that." and "But only in tests." */
  leans: ['l', (text) => CARRIES_ON.test(text) || has(POINTER, text.split(' ', 4).join(' '))],
  corrects: ['C', (text) => has(CORRECTION, text)],
  holds: ['H', (text) => has(HOLD, text)],
  rules: ['R', (text) => has(RULING, text)],
  startsWork: ['S', (text) => has(STARTS_WORK, text)],
  turns: ['T', (text) => has(TURNABOUT, text)],
} satisfies Record<string, [string, (text: string) => boolean]>;

export interface MarkedSentence extends Sentence {
  weight: number;
  marks: string;
}

/** A few words show no language, and a long sentence that does not show English is in another. */
function isInEnglish(written: Sentence[]): boolean {
  const english = written.filter(({ text }) => isEnglish(text)).length;
  const others = written.filter(({ text }) => !isEnglish(text)).map(({ text }) => text.trim().split(' ').length);
  const doubts = others.filter((words) => words > FEW_WORDS).length;
  return english > 0 && english * 2 >= doubts && others.every((words) => words <= TERSE_WORDS);
}

/** Sentences that the user has pasted in order to ask about them or to dispute them. `reply` is the agent's last. */
function echoesIn(sentences: Sentence[], reply: string): Set<Sentence> {
  const long = sentences.filter(({ text, pasted }) => !pasted && text.length >= SHORTEST_ECHO);
  const said = long.length > 0 ? plainWords(reply) : '';
  const leadIn = sentences.find(({ text }) => ASKS_ABOUT_WORDS.test(text));
  const isIntroduced = ({ text, line }: Sentence): boolean =>
    leadIn !== undefined &&
    line > leadIn.line &&
    !isQuestion(text) &&
    !has(PERSONAL_WISH, text) &&
    !has(OPENS_AS_ORDER, text);
  const isRepeated = ({ text }: Sentence): boolean => plainWords(text) !== '' && said.includes(plainWords(text));
  const echoes = new Set(long.filter((sentence) => isIntroduced(sentence) || isRepeated(sentence)));
  // Pasted back with no question, they are more likely the user's choice.
  const isDoubted = leadIn || sentences.some((sentence) => !echoes.has(sentence) && isQuestion(sentence.text));
  return isDoubted ? echoes : new Set();
}

/** For each sentence a digit for its weight, then its letters. A question or a report lifts nothing, so it gets no capitals. */
function marksOf(sentences: Sentence[], echoes?: Set<Sentence>): string {
  const written = sentences.filter((sentence) => !sentence.pasted && !echoes?.has(sentence));
  const reports = isReport(written);
  const amidEnglish = isInEnglish(written);
  return sentences
    .map((sentence) => {
      if (sentence.pasted) return '0';
      if (echoes?.has(sentence)) return ECHO;
      const weight = reports ? ONE_OFF : weightOfSentence(sentence, amidEnglish);
      const letters = Object.values(MARKS)
        .map(([letter, test]) => (test(sentence.text.trim()) ? letter : ''))
        .join('');
      return WEIGHTS.indexOf(weight) + (reports || weight === MINOR ? letters.replace(/[A-Z]/g, '') : letters);
    })
    .join(' ');
}

/** Marks the sentences of a new message. `reply` is the agent's last. */
export function newlyMarked(sentences: Sentence[], reply: string): MarkedSentence[] {
  return marked(sentences, marksOf(sentences, echoesIn(sentences, reply)));
}

/** Gives the sentences their marks. An older record has none, and a secret that was masked later may have shifted them. */
export function marked(sentences: Sentence[], stored = ''): MarkedSentence[] {
  const own = stored.split(' ');
  const all = stored && own.length === sentences.length ? own : marksOf(sentences).split(' ');
  return sentences.map((sentence, index) => {
    const marks = all[index] ?? '';
    return Object.assign(sentence, {
      marks,
      pasted: sentence.pasted || marks === ECHO,
      weight: WEIGHTS[Number(marks.charAt(0))] ?? FILLER,
    });
  });
}

/** Of a sentence, or of any sentence in a message. */
export function is(words: MarkedSentence | EntryOf<'user'>, ...names: (keyof typeof MARKS)[]): boolean {
  const marks = words.marks ?? marksOf(sentencesOf(words.text));
  return names.some((name) => marks.includes(MARKS[name][0]));
}

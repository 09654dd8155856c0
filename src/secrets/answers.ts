// Finds a credential that only the agent's question marks as one: "What is the password?" "It's hunter2".

import { withoutEnding } from './clauses.ts';
import { isLikelySecret, looksGenerated, strengthOf } from './values.ts';
import { KEY_WORDS, LOGIN_WORDS, PASSWORD_WORDS } from './words.ts';

/** What a question is about. One for the `password itself` leaves no doubt even about a plain word. */
export type QuestionTopic = 'key' | 'password' | 'password itself';

const REPLY_END = 600;
const ANSWER_START = 1000;
const SHORTEST_KEY = 16;

const ASKS = /[?？؟]|\b(?:paste|provide|send|share|give|tell|enter|need)\b/i;
const PASSWORD = new RegExp(`(?:${PASSWORD_WORDS})(?![a-z])|\\bcred(?:ential)?s\\b`, 'i');
const KEY = new RegExp(`(?:${KEY_WORDS}|${LOGIN_WORDS})(?![a-z])|\\b(?:api|access) (?:key|token)s`, 'i');
const PASSWORD_ITSELF =
  /\b(?:what(?:['’]s| is)|paste|provide|send(?: me)?|share|give me|tell me|enter|I(?:['’]ll)? need) (?:the|your|its) (?:(?!(?:of|for|the|with|to) )[\w.-]+ ){0,3}pass(?:word|phrase|code)(?:[?.:,]|$| (?:for|to|so|here)\b)/im;

/** "it's", "here you go:", "sure, use". */
const LEAD_IN = /^(?:(?:sure|ok(?:ay)?|yes|yeah)[,.!]? )?(?:(?:it['’]?s|it is|use|try|here(?: [a-z]+){0,2}:):? )?/i;
const ONLY_VALUE = /^(?:["“'`]([^"”'`\n]{4,80})["”'`]|([^\s"'`]{6,64}?))\.?$/;
const DECLINES =
  /^(?:continue|proceed|cancel|default|forgot(?:ten)?|unknown|unsure|nevermind|nothing|whatever|thanks)/i;
/** The words before a value that stands apart from the sentence. */
const SETS_APART = /(?:^|[:=/：—–-]|\b(?:is|it['’]?s|ist|est|es))[\s"“'`]*$/i;

/** The credential that the end of the agent's message asks about, if any. */
export function topicOf(reply: string): QuestionTopic | undefined {
  const end = reply.trimEnd().slice(-REPLY_END);
  // "I need the API key. Can you paste it?"
  const sentences = end.split(/(?<=[.!?])\s+(?=\S)|\n+/);
  const asking = sentences.filter((sentence, at) => ASKS.test(`${sentence} ${sentences[at + 1] ?? ''}`)).join('\n');
  if (PASSWORD_ITSELF.test(asking)) return 'password itself';
  return PASSWORD.test(asking) ? 'password' : KEY.test(asking) ? 'key' : undefined;
}

function isAnswer(value: string, topic: QuestionTopic, standsApart: boolean): boolean {
  const strength = strengthOf(value);
  if (strength === 'none') return false;
  const isLong = value.length >= SHORTEST_KEY;
  if (strength === 'strong') return standsApart || topic !== 'key' || (isLong && looksGenerated(value));
  // Hexadecimal is also how commits are written, and a word with digits may be a user or a host.
  return standsApart && (isLong || topic === 'password itself' || (topic === 'password' && strength === 'weak'));
}

export function secretsInAnswer(topic: QuestionTopic, answer: string): string[] {
  const text = answer.trim().slice(0, ANSWER_START);
  const values = [...text.matchAll(/[^\s"'`“”:\u0590-\uffff]+/g)].flatMap(({ 0: word, index }) => {
    const value = withoutEnding(word).replace(/,$/, '');
    const goesOn = /^ [A-Za-z]/.test(text.slice(index + value.length, index + value.length + 2));
    const before = text.slice(Math.max(0, index - 20), index);
    // A part of an address is no answer.
    if (value.startsWith('//')) return [];
    return isAnswer(value, topic, !goesOn && SETS_APART.test(before)) ? value : [];
  });
  const [, quoted, word = quoted] = (topic === 'password itself' && ONLY_VALUE.exec(text.replace(LEAD_IN, ''))) || [];
  const isPassword = word && isLikelySecret(word) && (quoted || !(DECLINES.test(word) || /^[/.]|\?$/.test(word)));
  return isPassword ? [word, ...values] : values;
}

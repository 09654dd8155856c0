// Words that hint at what a sentence does. Most are English, so they only move a text up or down among the rest.

import { plainWords } from '../../text/phrases.ts';
import { wordSet } from '../../text/word-set.ts';

const YES = 'y yes yeah yep yup ok okay k sure agreed alright right lgtm ja oui si sí sim да 好 好的 是 可以 はい 네';
const NO = 'n no nope nah neither none nein non não nee нет 不 不要 不用 不行 いいえ 아니요';
const ONWARD =
  'continue proceed resume carry go keep going next again retry finish weiter weitermachen continuez continua continúa ' +
  'continuar sigue продолжай продолжи дальше 继续 繼續 请继续 继续吧 続けて 続けてください 続き 계속 계속해';
const POLITE =
  'fine good great nice cool perfect thanks thank thx you please pls plz ahead on do it is that this them these those ' +
  'both all and then now so just sounds looks done try let s lets with work working from where left off we can the until till mach bitte';
/** Steps that are asked for over and over, and must not seem to be asked for again. */
const ROUTINE = 'commit commits push changes';

const VERDICTS = { yes: wordSet(YES), no: wordSet(NO) };
const GOING_ON = wordSet(`${YES} ${ONWARD} ${POLITE}`);
const ROUTINE_WORDS = wordSet(ROUTINE);
const APPROVES = /^(?:👍|✅|(?:sounds|looks) (?:good|great|fine)|go ahead)/i;
const LONGEST_ASSENT = 60;

function isMadeOf(text: string, isAllowed: (word: string) => boolean): boolean {
  return (
    text.length <= LONGEST_ASSENT &&
    !text.includes('👎') &&
    plainWords(text)
      .split(' ')
      .every((word) => word === '' || isAllowed(word))
  );
}

/** "continue", "ok, do it": nothing but leave to go on. */
export function onlyUrges(text: string): boolean {
  return isMadeOf(text, (word) => GOING_ON.has(word));
}

/** Leave to go on that accepts nothing, whatever was offered. */
export function onlyContinues(text: string): boolean {
  return onlyUrges(text) && !verdictOf(text) && !has(POINTER, text) && !/good|great|perfect/i.test(text);
}

/** Leave to go on, or a routine step. Out of its moment it says nothing, or worse, reads as leave to act again. */
export function isFiller(text: string): boolean {
  return isMadeOf(text, (word) => GOING_ON.has(word) || ROUTINE_WORDS.has(word));
}

/** The yes or no with which a text opens. */
export function verdictOf(text: string): 'yes' | 'no' | undefined {
  if (APPROVES.test(text)) return 'yes';
  if (text.startsWith('👎')) return 'no';
  const [first = ''] = plainWords(text.slice(0, 20)).split(' ');
  return VERDICTS.yes.has(first) ? 'yes' : VERDICTS.no.has(first) ? 'no' : undefined;
}

const ENGLISH = wordSet(
  'the to and is are it of for that this with we you can now not please on my our be have from at all just but or ' +
    'i me would should shall want do does there what how why if as in so let got about they were been',
);

/** Other languages have a few of these words too. */
export function isEnglish(text: string): boolean {
  // The parts of a path are no words.
  const words =
    text
      .toLowerCase()
      .replace(/(?<!\S)\S*\/\S*\/\S*/g, '')
      .match(/[a-z\u00c0-\u024f]+/g) ?? [];
  const known = words.filter((word) => ENGLISH.has(word)).length;
  return known > 0 && (known >= 3 || known >= words.length / 4 || /\bthe\b/i.test(text));
}

const PAUSE = '[,;:(–—-]';
const CLAUSE = String.raw`(?:^\W*(?:\w[.)] )?|${PAUSE} ?|\b(?:and|but|please|just|also|so|then|let'?s|we|you|i|i would|i'd) )`;
const ORDER = String.raw`do(?:n'?t| not)(?! (?:th?ink|know|see|understand|get|remember|have))|avoid|only|keep|leave|stop(?= (?:\w+ing|before|after|at|if|when|once))|skip|ignore|make sure|ensure|remember|stay|stick|use|go with`;
export const OPENS_AS_ORDER = new RegExp(
  String.raw`^\W*(?:please )?(?:never|always|${ORDER})\b(?! (?:we|you|i|they)\b)`,
  'i',
);
export const RULE = new RegExp(
  String.raw`${CLAUSE}(?:never|always|${ORDER})\b|\b(?:never|(?:should|is|are|it's) always|must|should(?: not|n'?t| only)|(?:you|to|let'?s) not|no need|from now|going forward|whenever|(?:every|each) time|for now|not allowed|off.limits|prefer|` +
    'nie|niemals|immer|keine?n?|jamais|toujours|nunca|siempre|sempre)\\b|никогда|всегда|нельзя|不要|不能|不准|必须|禁止|ないで|必ず|마세요|항상',
  'i',
);
export const WISH =
  /\b(?:should|want|needs?|instead|rather|i think|i'd|i would|makes sense|better to|let'?s|intentional\w*|on purpose|important|expected|always|no longer|any ?more|without|every|each|until|we(?:'ll| will))\b/i;
export const CORRECTION =
  /^\W*(?:no|nope|not|wait|actually|wrong|undo|revert|that'?s not|i (?:said|meant|told|did(?:n'?t| not) (?:say|ask|tell)))\b/i;

const OPENERS = String.raw`^\W*(?:(?:ok(?:ay)?|yes|yeah|alright|now|and|also|so|then|next|first|hm+|please|question|let'?s|(?:can|could|would|will|should) (?:you|we)|we need to|i want you to)\W+)*`;
/** A piece of work that is over once it is done. */
export const CHORE = new RegExp(
  `${OPENERS}(?:add|address|analy[sz]e|build|change|check|clean|commit|continue|create|debug|do|explain|find|finish|fix|give|go|help|implement|investigate|list|look|make|merge|move|open|print|pull|push|put|read|rebase|refactor|research|review|run|save|see|set|show|start|stash|take|tell|test|tidy|try|update|verify|write)\\b`,
  'i',
);
/** Someone's wish, and not a description. */
export const PERSONAL = /\b(?:I|we|you|our|my|please|let'?s|must|should)\b/i;
/** What went wrong at the time. */
export const COMPLAINT =
  /\b(?:fail(?:s|ed|ing)|errors?|broken|crash\w*|still|does(?:n'?t| not)|did(?:n'?t| not)|is(?:n'?t| not)|seems?|says|i (?:see|saw|get|got|just|tried|noticed))\b/i;
export const ASKS_FOR_WORK =
  /\b(?:(?:can|could) we |(?:can|could|would|will) you (?!explain|tell|check|confirm|clarify|give|print|show)|please|let'?s|should we|shall we)/i;
export const INQUIRES =
  /\b(?:what|why|how|which|where|who|when|is|are|was|were|does|did|do (?:we|you|i|they)|has|have|(?:is|does|did|would|should|ca|could)n'?t|can you|right|yeah)\b/i;
/** A question that was typed without its mark. */
export const OPENS_AS_INQUIRY = new RegExp(
  `${OPENERS}(?:(?:what|how|where|which|who)(?:'s| (?:is|are|was|do|does|did|would|will|can|should|about|else))|why|(?:is|are|does|did) (?:it|th[a-z]+|we|you)|can you (?:explain|tell))\\b`,
  'i',
);

/** Takes back something said before, which it need not name. */
export const TURNABOUT =
  /\b(?:actually(?=,)|instead(?! of)|after all|never ?mind|scratch that|changed? (?:my mind|of plans?)|second thoughts?|forget (?:that|it|what|about|the|my)|disregard|ignore (?:that|this|what|my)|switch(?:ing)? (?:back |over )?to|go back to|take that back|i was wrong|vergiss|doch nicht|stattdessen|finalement|oublie|olvida)\b|^\W*actually|算了|改用|забудь|やっぱり/im;
/** Allows or forbids whatever it names. */
export const RULING =
  /\b(?:(?:you|we) (?:can|may)|can (?:now|be)|may|feel free|go ahead|allowed|fine|ok(?:ay)? (?:to|now)|again|lifted|no longer|any ?more|except|do(?:n'?t| not)|never|stop|drop|skip|cancel|abandon|revert|undo|instead)\b/i;

/** Holds the agent back from all work, which any later request for work lifts. */
export const HOLD =
  /\b(?:do(?:n'?t| not) (?:\w+ (?:or )?){1,3}(?:anything|yet)|no (?:code )?(?:changes|edits)|do(?:n'?t| not) (?:make|write) (?:any )?(?:changes|edits|code)|read.only|just (?:plan|explain|look))/i;
export const STARTS_WORK = /\b(?:implement\w*|fix|apply|build|add|change|write|go ahead|do it|start)\b/i;

/** Stands for something that was said before. */
export const POINTER =
  /\b(?:it|that|this(?! (?:time|branch|repo|file|pr)\b)|them|these|those|both|either|the (?:rest|same|others|other one|plan|fix(?:es)?|changes?|above|former|latter)|your (?:plan|proposal|suggestions?|recommendations?)|as (?:proposed|suggested|planned))\b/i;
export const THE_LIST =
  /\b(?:other|remaining|all (?:of )?the|these|those) (?:\w+ )?(?:items|points|findings|suggestions|steps)\b/i;
/** Carries on from the user's own last message. */
export const SEQUEL = /^\W*or\b|\b(?:(?:it|that|this|try) again|retry|redo|the same|same (?:for|with|thing))\b/i;
/** In the agent's words. */
export const OFFER =
  /\b(?:if you(?: want|'d like| like)|say (?:the word|go)|let me know|i(?:'d| would| can| could| suggest| recommend| propose| prefer)|recommend\w*|propos\w+|suggest\w*|next (?:step|up)|the fix (?:is|would|for)|ready (?:for|to))\b/i;

export const OFFERS_TO_GO_ON = /\b(?:continue|go on|carry on|keep going)\?$/i;

const MOVES_ON = /^(?:next|done|continue|proceed|move on|ready|more questions)\b(?:\W+\w+){0,2}\W*$/i;
const ASKS_TO_MOVE_ON = /\b(?:move (?:on|to (?:the )?next)|(?:more|other) questions|are we done|anything else)\b/i;

/** "Next topic", picked in an interview. It steers the talk and settles nothing. */
export function onlySteers(answer: string, question: string): boolean {
  return MOVES_ON.test(answer) && ASKS_TO_MOVE_ON.test(question);
}

/** Cues are written with straight apostrophes. */
export function has(cue: RegExp, text: string): boolean {
  return cue.test(text.replaceAll('’', "'"));
}

export function isQuestion(text: string): boolean {
  return /[?？؟][\s!-/:-@_”’\u{1f300}-\u{1faff}]*$/u.test(text.slice(-12));
}

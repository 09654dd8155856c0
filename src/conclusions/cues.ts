// English words that tell a finding from a plan, a guess or a passing state. Without them, position and shape decide.

const ANNOUNCES =
  /\b(?:let me|let's|i'll|i will|i'm (?:(?:also|now|still|only|just|going to) )?\w+ing|i am \w+ing|we'll|i(?: still| also| now)? (?:need|want|plan) to|going to|about to|i (?:now )?(?:understand|see|have a))\b|^(?:now|next|wait|hmm)\b|^\w{3,}ing\b(?!.*(?:\b(?:is|was|are|were|\w+ed|because)\b|[:—-] ))/i;
const PROPOSES =
  /\b(?:will|would(?:n't)?|i think|must have|could|should(?:n't)?|might|may|maybe|perhaps|probably|likely|seems?|appears?|looks?|recommend\w*|suggest\w*|consider|propos\w+|alternativ\w+|fix is (?:straightforward|simple|easy)|if you|you can|want me|happy to|nice.to.have)\b|\b(?:i|we|you)'d\b|^(?:pros?|cons?|option|add|use|make|keep|remove|update|verify|implement|investigate|please|continue|resume|pick up)\b/i;
/** Git is its own witness. */
const GIT_STATE =
  /\b(?:uncommitted|untracked|dirty|(?:is|are) (?:behind|ahead|staged|unstaged)|commits? (?:behind|ahead)|(?:latest|last|recent|new(?:est)?) (?:\w+ )?commits?|checkout is|pulled|fast.forward\w*|no (?:\w+ )?changes|untouched)\b/i;
/** What holds only for the moment. */
const PASSING =
  /\b(?:still|yet|current(?:ly)?|today|so far|for the moment|right now|in progress|pending|remain\w+|waiting|todo|next steps?|needs?|(?:is|are) (?:now |not |live and )?(?!missing|\w*thing)\w{3,}ing|(?:is|are) (?:now )?(?:through|down to|under ?way)|(?:was|were)(?: not|n't)? (?:running|listening|started)|(?:is|are)n't (?:running|listening)|most of the [^;]{0,60}(?:in place|done)|left over|at this point|ready (?:to|for)|lines? \d+|(?:tests?|checks?|lint\w*|builds?|ci|suite|everything|all)\b[^;]{0,40}\b(?:pass\w*|green|clean|succeed\w*))\b/i;
const CHATTER =
  /^\W*(?:good|great|perfect|excellent|sorry|thanks|here(?:'s| is| are))\b|\buser(?: \w+ly| then| also| first)? (?:asked|requested|wants|wanted|invoked)\b|\b(?:says|claims|according to|the question is)\b|\b(?:the|this) conversation\b/i;
/** A line of a change log, which the code tells better. */
const LOGS_AN_EDIT = /^(?:code:? (?:- )?)?(?:added|updated|modified|replaced|renamed|merged|changed|imported)\b/i;
const SLIP =
  /\b(?:unused (?:import|variable|param\w*|function)s?|missing imports?|typos?|(?:lint\w*|compil\w+|syntax|type(?:script)?|formatting|build) (?:error|warning|issue|failure)s?|gofmt|undefined:)/i;
/** It leans on the sentence before it. */
const REFERS_BACK =
  /^(?:this|that|these|those|it|its|they|their|both|neither|either|so|but|however|also|plus|then|instead|therefore|otherwise|same|the (?:same|former|latter|other|second|first)|he|she|and|or|which|corrected|fixed\s*[-—–])\b/i;
/** It points at things that it does not name. */
const POINTS_AWAY =
  /\b(?:of these|of those|^after (?:that|this)|(?:as|see|the) above|below|(?:these|those) (?:two|three|four|five|\d+|items|points|findings))\b/i;
/** It counts things, and leaves it to other sentences to say what they are. */
const ONLY_COUNTS =
  /^(?:i (?:found|have|see) |there (?:is|are|were) )?(?:one|two|three|four|five|several|a few|\d+) (?:[\w-]+ ){0,2}(?:finding|issue|problem|item|thing|blocker|concern|note)s?\b[^:`—(]*$/i;

/** It errs toward too many, since all that is lost is the reply before. */
const RETRACTS =
  /\b(?:i was (?:wrong|mistaken)|my (?:mistake|fault|earlier \w+ was)|i mis(?:read|spoke|understood)|correction:|scratch that|you're (?:absolutely )?right|after all|(?:that|it|this)(?:'s| is| was)(?: not|n't) (?:it|the|right|true|why|what)|i did (?:break|cause)|i (?:broke|caused)|disproves?|contradicts?|rules? (?:that|it) out)|(?:^|[.!] )(?:hmm|wait|actually|oops|no,|agreed)/im;
const DENIES =
  /\b(?:not|never|no longer|without|nicht|kein\w*|pas|niet|não|non)\b|n't\b|(?:^| )(?:не|no) |[不没]|ない|ません/i;
const DEAD_END =
  /\b(?:tried|did(?:n't| not) (?:work|help)|dead end|abandon\w*|reverted|ruled out|(?<=^|\b(?:i|we|you|user|was|were|and|but|explicitly) |[(:—-] ?)rejected|gave up|misdiagnos\w+|red herring|not the (?:cause|problem|reason)|won't (?:fix|compile)|workaround|pre-?existing|unrelated to (?:my|our|th)|on main too|blocked by)\b/i;
const DECIDES =
  /\b(?:root cause|caused by|turn(?:s|ed) out|the (?:real |actual )?(?:cause|reason|problem|issue|bug|fix) (?:is|was)|decided|decision|chose|agreed|on purpose|intentional\w*|deliberate\w*|must(?! be in| have)|never|gotcha)\b/i;
const EXPLAINS =
  /\b(?:because|since|due to|instead of|rather than|no longer|found|confirmed|fixed|removed|only|not|requires?|fails?|failed)\b|n't\b/i;
const FAULT =
  /\b(?:bugs?|broken|missing|wrong|incorrect\w*|gaps?|problems?|(?:the|an) issue is|issues|critical|identified that|discrepanc\w+|unused|limitations?|fails|failing|leaks?|lacks|(?:does|is)(?:n't| not)|never (?:\w+ed|\w+s))\b/i;
/** "The bug was" tells of a mended one, unless it has only just been found. */
const MENDED =
  /\b(?:fixed|resolved|solved|(?<!\b(?:discovered|found)\b.*)(?:issue|bug|problem|cause) was|now|added|removed|replaced)\b/i;

/** The parts of a summary or a report that say what was next or possible, or that only quote the user. */
const OUTDATED_PART =
  /\b(?:pending|next|current|today|in progress|active(?! constraint)|blocked|remaining|to-?dos?|open (?:items|questions|tasks)|follow.?ups?|task state|user messages|recent actions|continuation|recommend\w*|suggest\w*|options?|propos\w+|questions?|plan|needed|needs?|want|opportunit\w+|examples?|scenarios?|would|could|should|will|if|i'd|analysis|identified)\b/i;

const ENGLISH = /\b(?:the|and|is|are|was|of|to|for|with|from|not|that|it|on|by|now|\w{3,}(?:ed|ing))\b/i;
const LASTING_PART = /\b(?:finding|decision|learn|lesson|knowledge|context|error|constraint|note|discover|dead end)/i;

function straight(text: string): string {
  return text.replaceAll('’', "'").replace(/`[^`]*`/g, 'code');
}

export function isForeign(text: string): boolean {
  const words = straight(text);
  return !ENGLISH.test(words) && (/[\u00c0-\u1fff\u3040-\ud7af]/.test(words) || words.split(' ').length > 7);
}

export function isOutdatedPart(title: string): boolean {
  return OUTDATED_PART.test(straight(title));
}

export function isLastingPart(title: string): boolean {
  return LASTING_PART.test(title);
}

export function refersBack(sentence: string): boolean {
  return REFERS_BACK.test(sentence) || POINTS_AWAY.test(sentence);
}

export function onlyCounts(text: string): boolean {
  return ONLY_COUNTS.test(text);
}

/** The sentence before it would mislead without it. */
export function qualifies(sentence: string): boolean {
  return /^(?:but|however|except|i doubt|i don't (?:think|believe))\b/i.test(sentence);
}

/** A slip that the compiler or a linter caught, with its fix. */
export function logsAMendedSlip(text: string): boolean {
  const words = straight(text);
  return SLIP.test(words) && /\b(?:fix(?:ed)?|resolved)\b/i.test(words) && !DEAD_END.test(words);
}

export function logsAnEdit(text: string): boolean {
  return LOGS_AN_EDIT.test(straight(text));
}

export function retracts(reply: string): boolean {
  return RETRACTS.test(straight(reply));
}

export function denies(sentence: string): boolean {
  return DENIES.test(straight(sentence));
}

/** False for what was only meant, offered or true for the moment. */
export function mayStillHold(text: string): boolean {
  const words = straight(text);
  if (ANNOUNCES.test(words) || CHATTER.test(words) || GIT_STATE.test(words)) return false;
  return DEAD_END.test(words) || !(PROPOSES.test(words) || PASSING.test(words));
}

/** It says that something is wrong, and not that this was mended or is to stay so. */
export function reportsFault(text: string): boolean {
  const words = straight(text);
  // A word in the middle of a list may be about one item alone.
  const parts = words.split('; ');
  return FAULT.test(words) && !MENDED.test(`${parts[0]} ${parts.at(-1)}`) && !DEAD_END.test(words);
}

/** From 0 to 3: how much it reads like something that was found out or settled. */
export function findingStrength(text: string): number {
  const words = straight(text);
  return DEAD_END.test(words) ? 3 : DECIDES.test(words) ? 2 : EXPLAINS.test(words) ? 1 : 0;
}

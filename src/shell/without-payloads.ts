// The data that a command carries says little about what the command was, and is where unknown secrets are.

const ARGUMENT = String.raw`(?:"(?:[^"\\]|\\.)*"?|'[^']*'?|[^\s"'|;&<>]+)+`;
const REQUEST_DATA = new RegExp(
  `( (?:-d|--data(?:-[a-z]{3,9})?|--json|-F|--form|--(?:post|body)-data)[ =])(${ARGUMENT})`,
  'g',
);
const GIVEN_TEXT = new RegExp(
  String.raw`( (?:--body|--notes|--value|--secret-string|--payload)[ =]|--from-literal[ =][\w.-]{1,80}=|<<< ?)(${ARGUMENT})`,
  'g',
);
/** What follows a client's name, up to the next command that is not inside quotes. */
const REQUEST = /\b(?:curl|wget)\s(?:"(?:[^"\\]|\\.)*"?|'[^']*'?|[^"'|;&])*/g;
/** A file, a variable or a small word tells one form of a command from another. */
const TELLING = /^["']?(?:(?:\w+=)?@[\w./-]+|\$\{?\w+\}?|[a-z]{0,5}|\d{1,4}|\{\})["']?$/;

function leaveOut(whole: string, option: string, value: string): string {
  return TELLING.test(value) ? whole : `${option}…`;
}

/** The line with `…` for the body of a request, a comment or a setting. Programs, options and paths stay. */
export function withoutPayloads(line: string): string {
  return line.replace(REQUEST, (request) => request.replace(REQUEST_DATA, leaveOut)).replace(GIVEN_TEXT, leaveOut);
}

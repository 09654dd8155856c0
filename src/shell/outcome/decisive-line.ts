const NO_TOOL = /command not found|is not a git command|executable file not found|Unable to locate a Java Runtime/;

// TAP gives the cause in comments under the test's name. Task runners prefix lines, and mix those of several tasks.
const TAP_NO_TOOL = new RegExp(
  String.raw`^(?:\[\S+\] )*not ok \d.*\n(?:(?!.*not ok \d).*\n){0,600}?(?:\[\S+\] )*# (.*(?:${NO_TOOL.source}).*)`,
  'm',
);

/** The two lines of a test that failed for lack of a tool, for an excerpt that would otherwise lose them. */
export function toolFailureIn(text: string): string {
  const [lines, cause] = TAP_NO_TOOL.exec(text) ?? [];
  return lines && cause ? `${lines.split('\n', 1).join('').slice(0, 200)}\n# ${cause.slice(0, 200)}\n` : '';
}

export function lacksTool(detail = ''): boolean {
  return NO_TOOL.test(detail);
}

/** From the line that says most about a failure to the one that says least. Groups, where present, are what is kept. */
const DECISIVE: RegExp[] = [
  TAP_NO_TOOL,
  /^(?:FAILED|ERROR) \S+(?:::|\.py).*/m,
  // Go prints a test's logs and its errors alike, so only a sole message is known to be the error.
  /^ *--- FAIL: (\S+).*\n +(\S+\.go:\d+: (?!.*\b(?:INFO|DEBUG)\b)\S.*)$(?!(?:\n(?! *--- |\S).*){0,300}?\n +\S+\.go:\d+: )/m,
  /^ *(?:\S+:\d+(?::\d+)?|\S+\([\d,]+\))(?::| -)? (?:fatal )?error\b.*|^(?:vet(?:\.exe)?: )?\S+\.go:\d+:\d+: .*|^\S+\.py:\d+:\d+: [A-Z]+\d+ .*/m,
  /^(?<message>(?:error(?:\[\w+\])?:|[A-Z]+\d+) .*)\n *--> (?<place>\S+)/m,
  /^(?<place>\S+\.\w+)\n(?: +\d+:\d+ +warning.*\n){0,30} +(?<line>\d+:\d+) +error +(?<message>.*)/m,
  /^(\S+ (?:lint|assist|parse|format|organizeImports)\S*) .*━\n\n +[×✖] (.*)/m,
  /^ +[x×!⚠] (?<message>[\w-]+\([\w/-]+\): .*)\n +\S+\[(?<place>\S+?)(?::\d+)?\]/m,
  /^\[ERROR\] +(?:\S+:\[\d+|\w+\.\w+:\d+).*|^e: \S.*|^\S+:\d+:\d+: [CWEF]: .*|^ *error [•-] .*/m,
  /^ *--- FAIL: \S+|^ *FAIL +\S+ > .*|^ *● (?!Console|Test suite).*|^\(fail\) .*|^(?:\[\S+\] )* *not ok \d.*|^(?:FAIL|ERROR): \w+ \(.*/m,
  /^test \S+ \.\.\. FAILED|^---- \S+ stdout|^rspec \S+ # .*|^\S.* > .* FAILED$|^ *Failed \S+ \[.*|^ *FAILED +\S.*|^.* \[E\]$/m,
  /^(?:──|--) (?:Failure|Error) .*?(?= [─-]{2}|$)|^ *\d+\) (?:Failure:\n|Error:\n)?\S.*|^(?:Failure|Error):\n\S.*|^\[ {2}FAILED {2}\] \S+\.\S+/m,
  /^ *[✖✗✕×✘] (?!\d+ problem|failing tests)\S.*/m,
  /^ *! \[.*|^CONFLICT .*|^The following paths are ignored .*|^remote: (?:error|Permission|GitLab).*|^.*\.{4}Failed$/m,
  /^(?:E +)?[\w.]*(?:Error|Exception)(?: \[\w+\])?: .*|^panic: .*|^Type error: .*/m,
  /^ *(?:fatal|error|ERROR)\b[: ](?!task failed$).*|^npm (?:ERR!|error) (?!code|path|A complete).*|^\[warn\] \S+$|^Diff in \S+/m,
  /^.*(?:not found|No such file|not recognized|denied|not permitted|already exists|HTTP \d{3}|GraphQL: ).*/m,
  /^.*\b[1-9]\d* (?:fail(?:ed|ing|ures?)?|errors?|problems?|issues?)\b.*|^FAIL +\S.*|^[#ℹ] fail +[1-9].*/m,
  /^nothing (?:added )?to commit.*|^no changes added to commit/m,
];
const COMPLAINS = /\berror|\bfail|\bcannot|\bcould not|\bunable to/i;
/** Banners, counts, timings and bare punctuation. */
const SAYS_NOTHING = /^ *(?:[>#ℹ] |(?:Finished|Done) in |Duration |Start at |Time: |[^\p{L}\d]*$)/u;

/** The line that an engineer would quote from a failure's output. */
export function decisiveLine(text: string): string | undefined {
  for (const pattern of DECISIVE) {
    const match = pattern.exec(text);
    if (!match) continue;
    const { place, line, message } = match.groups ?? {};
    const found = place ? `${place}${line ? `:${line}` : ''} ${message}` : match.slice(1).join(' ') || match[0];
    return found.replace(/\s+/g, ' ').trim();
  }
  const lines = text.split('\n').filter((line) => !SAYS_NOTHING.test(line));
  const found = lines.find((line) => COMPLAINS.test(line.replace(HARMLESS, ''))) ?? lines.at(-1);
  return found?.replace(/\s+/g, ' ').trim();
}

const TROUBLE =
  /\b(?:error|fail(?:ed|ure|ing)?s?|errors|fatal|cannot|can't|could not|unable|not found|no such|denied|refused|rejected|invalid|panic|killed|terminated|timed out|abort(?:ed|ing)?|exception|traceback|usage)\b|\w(?:Error|Exception)\b|[✖✗✘×❌]/i;
const HARMLESS =
  /\b(?:0|no) (?:errors?|fail\w*)\b|\b(?:fail\w*|errors?|cancelled):? +0\b|0 Error\(s\)|\S*[/\\]\S*|^ *[✓✔].*/gim;

/** Whether text holds a word of trouble, in a form that no table knows. */
export function hintsAtTrouble(text: string): boolean {
  return TROUBLE.test(text) && TROUBLE.test(text.replace(HARMLESS, ''));
}

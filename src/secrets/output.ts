// What a secret file holds can reach the transcript through a call that never names it.
import { isSecretFile } from './files.ts';

/** The file that grep and its kind put before a match (`path:`) or before a numbered line near one (`path-12-`). */
const FOUND_IN = /^(?:[A-Za-z]:)?([^:=]{1,300}?)(?::|-\d+-)/;
/** A search tool that is given one file prints its lines with no name before them. */
const SETTING = /^((?:\d+[:-])?(?:export )?[A-Z][A-Z0-9_]*=).+/gm;
const DIFF_OF = /^diff --git .* "?b\/([^"]+)"?$/;

/** A call that names a file of secrets may print it, and no pattern knows every secret. */
export function namesSecretFile(text: string): boolean {
  return text.split(/[\s'"<>|;&()=]+/).some(isSecretFile);
}

/** Those of an output's lines that are not a match in a secret file, or part of a diff of one. */
export function withoutSecretLines(output: string): string {
  let inSecretDiff = false;
  return output
    .split('\n')
    .filter((line) => {
      const diffed = DIFF_OF.exec(line.slice(0, 1000))?.[1];
      if (diffed) inSecretDiff = isSecretFile(diffed);
      return !(inSecretDiff && /^[-+ @]/.test(line)) && !isSecretFile(FOUND_IN.exec(line)?.[1] ?? '');
    })
    .join('\n');
}

/** For the output of a tool whose arguments are not known, and which may have searched a `.env` file. */
export function withoutSettings(output: string): string {
  return output.replace(SETTING, '$1[redacted]');
}

// What a secret file holds can reach the transcript through a call that never names it.
import { isSecretFile } from '../text/secret-files.ts';

/** The file that grep and its kind put before a match (`path:`) or before a numbered line near one (`path-12-`). */
const FOUND_IN = /^(?:[A-Za-z]:)?([^:=]{1,300}?)(?::|-\d+-)/;
const DIFF_OF = /^diff --git .* "?b\/([^"]+)"?$/;

export function namesSecretFile(text: string): boolean {
  return text.split(/[\s'"<>|;&()=]+/, 200).some(isSecretFile);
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

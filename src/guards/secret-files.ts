import { statSync } from 'node:fs';
import { expandHome } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';
import { matchesAny } from '../documents/globs.ts';
import { isSecretFile } from '../secrets/files.ts';
import type { GuardContext } from './guard-context.ts';
import { projectPaths } from './guard-context.ts';
import type { Printed } from './printed-files.ts';
import type { Refusal } from './refusal.ts';

/** Names that as often belong to plain settings, translations or design tokens. Their text decides. */
const AMBIGUOUS = /(?:\/\.(?:npmrc|envrc)|\.tfvars(?:\.json)?|\/(?:auth|token)\.json)$/i;

const SETTING = /^(?:#|(?:export )?\w+=)/;
/** A name that promises a secret, or a value too long and unbroken to be a word, host or number. */
const SUSPECT = /key|token|secret|pass|pwd|auth|cred|salt|private|jwt|dsn|=.*[\w+-]{16}/i;
const LONGEST_SETTING = 300;

const REASON =
  'Its name marks it as holding secrets, and what is read stays in the transcript and goes to the model provider. ' +
  'Read an example file instead, list only the names (`cut -d= -f1 FILE`), test for one (`grep -c NAME FILE`), or ask the user.';

export async function secretFileRefusal(files: Printed[], context: GuardContext): Promise<Refusal | undefined> {
  for (const { path, linesWith } of files.filter((file) => isSecretFile(file.path))) {
    if (linesWith && findsOnlySettings(expandHome(path), linesWith, context)) continue;
    const [name] = projectPaths(path, context);
    const { notSecret } = context.config.guards;
    if (mayHoldSecrets(expandHome(path), context) && !(name && (await matchesAny(notSecret, name))))
      return { guard: 'secret-files', what: `reading ${name ?? path}`, reason: REASON };
  }
  return undefined;
}

function mayHoldSecrets(path: string, context: GuardContext): boolean {
  if (!AMBIGUOUS.test(path)) return !statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const file = readTextFile(path);
  return 'text' in file && context.redact(file.text) !== file.text;
}

/** Looking up one plain setting, as in `grep PORT .env`, shows no secret. */
function findsOnlySettings(path: string, words: string[], context: GuardContext): boolean {
  const file = readTextFile(path);
  if (!('text' in file)) return false;
  return file.text
    .split('\n')
    .filter((line) => words.some((word) => line.toLowerCase().includes(word)))
    .every(
      (line) =>
        line.length < LONGEST_SETTING && SETTING.test(line) && !SUSPECT.test(line) && context.redact(line) === line,
    );
}

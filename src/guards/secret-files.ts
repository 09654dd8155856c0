import { statSync } from 'node:fs';
import { matchesAny } from '../documents/globs.ts';
import { readTextFile } from '../documents/read-text.ts';
import { isSecretFile } from '../text/secret-files.ts';
import type { Refusal } from './request.ts';
import { onDisk, projectPaths, type Scene } from './scene.ts';

/** Names that as often belong to plain settings, translations or design tokens. Their text decides. */
const AMBIGUOUS = /(?:\/\.(?:npmrc|envrc)|\.tfvars(?:\.json)?|\/(?:auth|token)\.json)$/i;

const REASON =
  'Its name marks it as holding secrets, and what is read stays in the transcript and goes to the model provider. ' +
  'Read an example file instead, list only the names (`cut -d= -f1 FILE`), test for one (`grep -c NAME FILE`), or ask the user.';

export async function secretFileRefusal(paths: string[], scene: Scene): Promise<Refusal | undefined> {
  for (const path of paths.filter(isSecretFile)) {
    const [name] = projectPaths(path, scene);
    const { notSecret } = scene.run.config.guards;
    if (mayHoldSecrets(onDisk(path), scene) && !(name && (await matchesAny(notSecret, name))))
      return { guard: 'secret-files', what: `reading ${name ?? path}`, reason: REASON };
  }
  return undefined;
}

function mayHoldSecrets(path: string, { run }: Scene): boolean {
  if (!AMBIGUOUS.test(path)) return !statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const file = readTextFile(path);
  return 'text' in file && run.redact(file.text) !== file.text;
}

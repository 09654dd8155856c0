import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { listFolder } from '../disk/files.ts';
import { expandHome } from '../disk/real-path.ts';
import { isNotUtf8, readTextFile } from '../disk/text-file.ts';
import { matchesAny } from '../documents/globs.ts';
import { secrecyOf } from '../secrets/files.ts';
import type { GuardContext } from './guard-context.ts';
import { projectPaths } from './guard-context.ts';
import type { Refusal } from './refusal.ts';
import { holdsSecrets, isOnlyAssignments, isPlainSetting } from './secret-text.ts';
import type { Shown, View } from './shown/files.ts';

/** In a file that cannot be looked at, only a search for a name with such an ending is taken to be harmless. */
const PLAIN_NAME = /(?:PORT|HOST|_ENV|MODE|DEBUG|LEVEL|REGION|VERSION|PROVIDER|ENABLED|TIMEOUT)\W*$/;
/** The share of the hook's time after which a search is broken off. */
const BREAK_OFF = 0.5;

const REASON =
  'Its name marks it as holding secrets, and what is read stays in the transcript and goes to the model provider. ' +
  'Read an example file instead, list only the names (`cut -d= -f1 FILE`), test for one (`grep -c NAME FILE`), ' +
  'load it without showing it (`source FILE`), or ask the user.';

export async function secretFileRefusal(files: Shown[], context: GuardContext): Promise<Refusal | undefined> {
  for (const file of files) {
    if (isSearchedInVain(file, files) || !showsSecrets(file, context)) continue;
    const [name] = projectPaths(file.path, context);
    if (!(name && (await matchesAny(context.config.guards.notSecret, name, context.project.root))))
      return { guard: 'secret-files', what: `reading ${name ?? file.path}`, reason: REASON };
  }
  return undefined;
}

/** A missing file may be in a folder that the host did not tell, unless a file that is named beside it is here. */
function isSearchedInVain({ path, elsewhere, view }: Shown, files: Shown[]): boolean {
  if (elsewhere || !view?.searches.length || !secrecyOf(path) || existsSync(expandHome(path))) return false;
  return files.some((other) => dirname(other.path) === dirname(path) && existsSync(expandHome(other.path)));
}

function showsSecrets({ path, elsewhere, view }: Shown, context: GuardContext): boolean {
  const secrecy = secrecyOf(path);
  if (!secrecy || listFolder(expandHome(path)).length > 0) return false;
  const file = elsewhere ? undefined : readTextFile(expandHome(path));
  const text = file && 'text' in file ? file.text : undefined;
  // A file in another encoding cannot be looked into, so its name decides.
  if (file && isNotUtf8(file)) return true;
  if (!holdsSecrets(secrecy, text, context.redact)) return false;
  if (!view) return true;
  return text === undefined ? !seemsPlain(view) : !isPlain(view, text, context);
}

/** Whether all that would be shown is names, or plain settings, as with `grep PORT .env`. */
function isPlain({ searches, namesOnly }: View, text: string, { deadline, redact }: GuardContext): boolean {
  const search = (): string[] => text.split('\n').filter((line) => searches.every((pattern) => pattern.test(line)));
  const lines = deadline.run('The guard "secret-files"', search, BREAK_OFF);
  if (namesOnly && isOnlyAssignments(lines)) return true;
  return searches.length > 0 && lines.every((line) => isPlainSetting(line, redact));
}

function seemsPlain({ searches, namesOnly }: View): boolean {
  return namesOnly || searches.some(({ source }) => source.split('|').every((choice) => PLAIN_NAME.test(choice)));
}

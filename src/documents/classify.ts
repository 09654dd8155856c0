import { lstatSync } from 'node:fs';
import type { Config } from '../config/config.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { isNotUtf8, readTextFile } from '../disk/text-file.ts';
import { isSecretFile } from '../secrets/files.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';
import { readFrontMatter } from './front-matter.ts';
import { matchesAny } from './globs.ts';
import type { IsIgnoredFolder } from './ignored-folders.ts';
import type { KeyDocument } from './key-document.ts';
import { roleOf } from './places.ts';

/** A glob may take in images too. A file with one of these names is a document even if it cannot be read. */
const TEXT_NAME = /\.(?:te?xt|rst|adoc|org|tex|html?|xml|jsonl?|ya?ml|toml|[ct]sv|sql|feature)$/i;

/** Judges one absolute path, whose file may have been deleted. A caller with many paths shares one `isIgnored`. */
export async function classifyDocument(
  root: string,
  path: string,
  documents: Config['documents'],
  isIgnored: IsIgnoredFolder,
): Promise<KeyDocument | undefined> {
  const absolute = resolvePath(root, path);
  const relative = pathWithin(resolvePath('/', root), absolute);
  if (!relative) return undefined;
  const role = roleOf(relative);
  const isIncluded = await matchesAny(documents.include, relative, root);
  if (!role && !isIncluded) return undefined;

  // Both the link's name and its target's are checked, so that a link cannot bring in a secret or excluded file.
  const real = realPathInProject(root, absolute);
  if (!real) return undefined;
  for (const name of new Set([relative, real])) {
    const folder = name.split('/').slice(0, -1).join('/');
    if (isSecretFile(name) || (await isIgnored(folder)) || (await matchesAny(documents.exclude, name, root)))
      return undefined;
  }

  const file = readTextFile(absolute);
  if (isNotUtf8(file) && !role && !TEXT_NAME.test(relative)) return undefined;
  if ('skipped' in file && file.skipped === 'missing' && hasFolderEntry(absolute)) return undefined;
  const choice = 'text' in file ? await frontMatterChoice(file.text) : undefined;
  return choice === false
    ? undefined
    : { path: absolute, role: role ?? 'other', configured: isIncluded || choice === true };
}

/** True of a folder, a pipe or a broken link, which must not pass for a deleted document. */
function hasFolderEntry(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

/** What `dogear:` in the front matter says. */
async function frontMatterChoice(text: string): Promise<boolean | undefined> {
  // A search opens up to 300 files, and few have the key, so the YAML of the others is not parsed.
  if (!/^["']?dogear["']?:/m.test(text)) return undefined;
  const { dogear } = (await readFrontMatter(text)).data;
  const word = typeof dogear === 'object' ? '' : String(dogear).toLowerCase();
  if (['true', 'yes', 'on'].includes(word)) return true;
  return ['false', 'no', 'off'].includes(word) ? false : undefined;
}

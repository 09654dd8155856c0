import { dirname } from 'node:path';
import * as v from 'valibot';
import { realPathInProject } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';
import { lineAt, parseJsonc } from '../text/jsonc.ts';
import { oneLine } from '../text/printable.ts';
import type { ConfigFile, LoadedConfig } from './config.ts';
import { applyingFiles } from './main-checkout.ts';
import { configSchema, USER_ONLY_KEYS } from './schema.ts';
import { addUp, type Mistake, validPart } from './valid-part.ts';

const MAX_PROBLEMS_PER_FILE = 20;

const NOT_UTF8 = 'It is not UTF-8 text, so none of its settings or guards apply. Save it as UTF-8.';
const UNREADABLE = {
  missing: 'It is not a regular file that you can read. Replace it or fix its permissions.',
  'too large': 'It is over 1 MB. Shorten it.',
  binary: NOT_UTF8,
  'not UTF-8': NOT_UTF8,
};

interface Settings {
  value?: unknown;
  problems: string[];
}

/** Later files win. */
export function readConfigFiles(present: ConfigFile[]): LoadedConfig {
  const files = applyingFiles(present);
  const settings = files.map(readSettings);
  return {
    files,
    config: v.parse(configSchema, settings.map(({ value }) => value).reduce(addUp, {})),
    mistakes: settings.flatMap(({ problems }) => problems.map(oneLine)),
  };
}

function readSettings({ path, owner }: ConfigFile): Settings {
  if (owner !== 'user' && realPathInProject(dirname(path), path) === undefined) {
    return { problems: [`${path} is ignored. It is a link that leaves the project. Replace it with a file.`] };
  }
  const file = readTextFile(path);
  if ('skipped' in file) return { problems: [`${path} is ignored. ${UNREADABLE[file.skipped]}`] };

  const { tree, mistakes: syntax } = parseJsonc(file.text);
  // One slip in the syntax sets off several errors, of which the first is the cause.
  const mistakes: Mistake[] = syntax
    .slice(0, 1)
    .map(({ offset, cause }) => ({ offset, message: `Fix the JSON here: ${cause}.` }));
  const value =
    tree &&
    validPart(configSchema, tree, '', {
      mistakes,
      errorsAt: new Set(syntax.map(({ offset }) => offset)),
      malformedAt: new Set(syntax.filter(({ isInToken }) => isInToken).map(({ offset }) => offset)),
      refusedKeys: owner === 'user' ? [] : USER_ONLY_KEYS,
    });
  const problems = mistakes
    .slice(0, MAX_PROBLEMS_PER_FILE)
    .map(({ offset, message }) => `${path}:${lineAt(file.text, offset)}: ${message}`);
  const more = mistakes.length - problems.length;
  return { value, problems: more > 0 ? [...problems, `${path} has ${more} more problems.`] : problems };
}

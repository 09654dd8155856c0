// Asks git which lines a commit or push would add. Nothing is staged or written to find out.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '../../disk/git/run.ts';
import { rootAt } from '../../disk/project.ts';
import { realPathInProject } from '../../disk/real-path.ts';
import { plainLines, readTextFile } from '../../disk/text-file.ts';
import { Failure } from '../../runtime/failure.ts';
import type { Pending, Shipment } from './shipments.ts';

/** A run of added lines. `path` is relative to the work tree, and `line` is the first one's number. */
export interface Addition {
  path: string;
  line: number;
  lines: string[];
}

const MOST_UNTRACKED = 5000;
const MOST_BASES = 4;
// Personal settings must not change the format, or make git run another program.
const DIFF =
  '-c core.quotePath=false diff -U0 --inter-hunk-context=0 -M --no-color --no-ext-diff --no-textconv --no-relative --no-prefix'.split(
    ' ',
  );

async function ask(root: string, args: string[]): Promise<string> {
  const output = await git(root, args);
  if (output !== undefined) return output;
  throw new Failure('The lines to be added could not be read: git failed, or the diff is over 32 MB or took too long.');
}

async function commitNamed(root: string, revision: string): Promise<string[]> {
  const hash = await git(root, ['rev-parse', '--quiet', '--verify', `${revision}^{commit}`]);
  return hash ? [hash.trim()] : [];
}

/** The commits whose lines are not new: a commit's parents, or where a push joins what the remotes have. */
async function basesOf(root: string, { verb, revision }: Shipment): Promise<string[]> {
  const [tip] = await commitNamed(root, revision);
  if (!tip) return [];
  if (verb === 'commit') return [tip, ...(await commitNamed(root, 'MERGE_HEAD'))];
  const commits = await ask(root, ['rev-list', '--boundary', tip, '--not', '--remotes']);
  return commits ? (commits.match(/(?<=^-)\w+/gm) ?? []).slice(0, MOST_BASES) : [tip];
}

export async function additionsOf(shipment: Shipment): Promise<Addition[]> {
  const { folder, revision, pending } = shipment;
  const root = rootAt(folder);
  const bases = await basesOf(root, shipment);
  if (bases.length === 0) {
    const emptyTree = await git(root, ['hash-object', '-t', 'tree', '/dev/null']);
    if (!emptyTree || (!pending && (await commitNamed(root, revision)).length === 0)) return [];
    bases.push(emptyTree.trim());
  }
  const since = (base: string): Promise<Addition[]> =>
    pending ? pendingSince(root, base, pending) : diff(root, [base, revision]);
  const tracked = (await Promise.all(bases.map(since))).reduce(inBoth);
  return [...tracked, ...(await untracked(root, pending?.untracked ?? []))];
}

async function pendingSince(root: string, base: string, { staged, tracked }: Pending): Promise<Addition[]> {
  const [inIndex, inTree, restaged] = await Promise.all([
    staged ? diff(root, ['--cached', base]) : [],
    tracked.length > 0 ? diff(root, [base], tracked) : [],
    tracked.length > 0 ? ask(root, ['ls-files', '-z', '--', ...tracked]) : '',
  ]);
  const replaced = new Set(restaged.split('\0'));
  return [...inIndex.filter(({ path }) => !replaced.has(path)), ...inTree];
}

async function untracked(root: string, specs: string[]): Promise<Addition[]> {
  if (specs.length === 0) return [];
  const paths = (await ask(root, ['ls-files', '-z', '--others', '--exclude-standard', '--', ...specs])).split('\0');
  if (paths.length > MOST_UNTRACKED)
    throw new Failure(`The commit adds over ${MOST_UNTRACKED} new files, too many to check.`);
  return paths.flatMap((path) => {
    // Git stores a link as a link.
    const file = realPathInProject(root, join(root, path)) === path ? readTextFile(join(root, path)) : undefined;
    if (!file || ('skipped' in file && file.skipped !== 'not UTF-8')) return [];
    // A file in another encoding is read as git's own diff of it would be.
    const text = 'text' in file ? file.text : plainLines(readFileSync(join(root, path), 'utf8'));
    return { path, line: 1, lines: text.split('\n') };
  });
}

async function diff(root: string, sides: string[], specs: string[] = []): Promise<Addition[]> {
  const patch = await ask(root, [...DIFF, ...sides, '--', ...specs]);
  const withheld = withheldText(root, patch).map((path) => `:(literal)${path}`);
  if (withheld.length === 0) return additionsIn(patch);
  const forced = additionsIn(await ask(root, [...DIFF, '--text', ...sides, '--', ...withheld]));
  return [...additionsIn(patch), ...forced.filter(({ lines }) => !lines.some((line) => line.includes('\0')))];
}

/**
 * The text files that git calls binary because they are marked `-diff`, with the old names of those that were renamed.
 * `--text` for all files would print each real binary, and one large image would put the diff over its limit.
 */
function withheldText(root: string, patch: string): string[] {
  return patch.split(/^diff --git /m).flatMap((section) => {
    if (!/^Binary files .* differ$/m.test(section) || /^deleted file mode/m.test(section)) return [];
    const renamed = section.match(/(?<=^rename (?:from|to) ).*/gm);
    // Otherwise the first line is the same name twice.
    const names = renamed ?? [section.slice(0, (section.indexOf('\n') - 1) / 2)];
    const file = readTextFile(join(root, names.at(-1) ?? ''));
    return 'skipped' in file && file.skipped === 'binary' ? [] : names;
  });
}

function additionsIn(patch: string): Addition[] {
  const additions: Addition[] = [];
  let [path, inHeader] = ['', false];
  for (const row of patch.split('\n')) {
    if (row.startsWith('diff --git ')) inHeader = true;
    else if (row.startsWith('@@ ')) {
      inHeader = false;
      additions.push({ path, line: Number(/ \+(\d+)/.exec(row)?.[1]), lines: [] });
    } else if (inHeader && row.startsWith('+++ ')) path = row.slice(4).replace(/\t$|^"|"$/g, '');
    else if (row.startsWith('+')) additions.at(-1)?.lines.push(plainLines(row.slice(1)).replaceAll('\n', ''));
  }
  return additions.filter(({ lines }) => lines.length > 0);
}

/** A merge adds only the lines that neither side had. The others are blanked, which keeps the numbers. */
function inBoth(ours: Addition[], theirs: Addition[]): Addition[] {
  const places = new Set(theirs.flatMap(({ path, line, lines }) => lines.map((_, index) => `${line + index} ${path}`)));
  return ours.map((run) => ({
    ...run,
    lines: run.lines.map((text, index) => (places.has(`${run.line + index} ${run.path}`) ? text : '')),
  }));
}

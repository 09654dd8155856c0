// How outside text appears in a brief. Whatever it holds, it stays inside a fence or on one line of ours.

import type { Situation } from '../progress/situation.ts';
import { requestsSince } from '../progress/work.ts';
import { bytesOf, clip } from '../text/clip.ts';
import { groupBy } from '../text/groups.ts';
import { pathWithin } from '../text/paths.ts';
import { count } from '../text/phrases.ts';
import { oneLine, printable } from '../text/printable.ts';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const LONGEST_COMMAND = 240;
/** Of an absolute path, all but the last three parts. */
const LEADING_FOLDERS = /(?<=^|[\s"'=])(?:[A-Za-z]:|~)?(?:[/\\][^\s/\\"']+){2,}(?=(?:[/\\][^\s/\\"']+){3})/g;
/** Braces make a list harder to read, so they must save this many characters. */
const WORTH_BRACES = 16;

type Zone = Pick<Situation, 'zoneOffset'>;

function localDate({ zoneOffset }: Zone, at: number): Date {
  return new Date(at + zoneOffset(at) * 60_000);
}

export function dayOf(zone: Zone, at: number): string {
  const date = localDate(zone, at);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`;
}

export function hourOf(zone: Zone, at: number): string {
  const date = localDate(zone, at);
  return [date.getUTCHours(), date.getUTCMinutes()].map((part) => String(part).padStart(2, '0')).join(':');
}

/** With its year, unless that is the year of `today`. */
export function dateOn(zone: Zone, at: number, today: number): string {
  const year = localDate(zone, at).getUTCFullYear();
  return year === localDate(zone, today).getUTCFullYear() ? dayOf(zone, at) : `${dayOf(zone, at)} ${year}`;
}

export function isSameDay(zone: Zone, a: number, b: number): boolean {
  const [first, second] = [a, b].map((at) => Math.floor(localDate(zone, at).getTime() / 86_400_000));
  return first === second;
}

/** With its day, unless that is the day of `today`. */
export function timeOn(zone: Zone, at: number, today: number | undefined): string {
  if (today !== undefined && isSameDay(zone, at, today)) return hourOf(zone, at);
  return `${dateOn(zone, at, today ?? at)} ${hourOf(zone, at)}`;
}

/** For a person: how long ago it was if that was today, and else its date and time. */
export function ago(zone: Zone, at: number, now: number): string {
  const minutes = Math.floor((now - at) / 60_000);
  if (!isSameDay(zone, at, now)) return `on ${timeOn(zone, at, now)}`;
  if (minutes < 1) return 'just now';
  return minutes < 120 ? `${count(minutes, 'minute')} ago` : `${Math.floor(minutes / 60)} hours ago`;
}

export function timeOf(situation: Situation, at: number): string {
  return timeOn(situation, at, situation.today ?? situation.state.lastAt);
}

/** Dates something that later requests may have overtaken. Empty if none has come. */
export function beforeRequests({ state }: Situation, at: number): string {
  const requests = requestsSince(state, at);
  return requests === 0 ? '' : `, before the ${requests === 1 ? 'latest request' : `last ${requests} requests`}`;
}

/** For a path or a command, in which runs of spaces must stay as they are. */
export function inLine(text: string): string {
  return printable(text).replaceAll('\n', ' ');
}

export function pathOf({ root, home }: Pick<Situation, 'root' | 'home'>, path: string): string {
  const inside = pathWithin(root, path);
  if (inside) return inLine(inside);
  const below = (folder: string, lead: string): string[] => {
    const rest = folder && pathWithin(folder, path);
    return rest ? [lead + rest] : [];
  };
  // A second work tree usually lies beside the first.
  const spellings = [...below(home, '~/'), ...below(root.replace(/\/[^/]*$/, ''), '../'), path];
  const shown = path === root ? '.' : spellings.reduce((best, next) => (next.length < best.length ? next : best));
  return inLine(shown);
}

/** It was cut to whole sentences when it was recorded, and another cut could change its meaning. */
export function quotedWhole(text: string): string {
  return quoted(text, text.length);
}

export function quoted(text: string, length: number): string {
  return `"${clip(oneLine(text), length).replaceAll('"', "'")}"`;
}

/** A command that is too long loses the start of its paths before it loses its end. */
export function code(text: string, length = 90): string {
  const line = oneLine(text);
  return `\`${clip(line.length > length ? line.replace(LEADING_FOLDERS, '…') : line, length).replaceAll('`', "'")}\``;
}

/** A command that is too long is first written as it would be typed at the project's root. */
export function commandOf({ root }: Pick<Situation, 'root'>, command: string, length: number): string {
  if (command.length <= length) return code(command, length);
  const [, folder, rest = command] = /^cd ["']?(.+?)["']? ?(?:&&|;) (.+)/.exec(command) ?? [];
  const [start, ...others] = (folder === root ? rest : command).split(` ${root}/`);
  return code([start, ...others.map((text) => (/^\S/.test(text) ? text : `.${text}`))].join(' '), length);
}

function commonFolder(paths: string[]): string {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
  return paths.map(folderOf).reduce((common, folder) => {
    let shared = common;
    while (!folder.startsWith(shared)) shared = shared.length > 1 ? folderOf(shared) : '';
    return shared;
  });
}

/** Gathers the paths that share a key as `src/{a.ts, b.ts}`, where that is much shorter. */
function gathered(paths: string[], key: RegExp, inner = (rest: string[]): string[] => rest): string[] {
  return [...groupBy(paths, (path) => key.exec(path)?.[0] ?? '').values()].flatMap((group) => {
    const folder = commonFolder(group);
    const rest = group.map((path) => path.slice(folder.length));
    return folder.length * (group.length - 1) < WORTH_BRACES ? inner(group) : `${folder}{${inner(rest).join(', ')}}`;
  });
}

/** Paths as `pathOf` gives them, with each long folder said once. A remark may follow a path. */
export function listPaths(paths: string[]): string {
  return gathered(paths, /^(?:\.\.\/|~\/|\/)?[^/]*\//, (rest) => gathered(rest, /^.*\//)).join(', ');
}

/** The user's words. `lead` opens the first line, and the others are indented past it. */
export function said(text: string, lead = ''): string {
  const lines = printable(text)
    .split('\n')
    .filter((line) => line.trim() !== '');
  return lines.map((line, index) => `> ${lead && (index === 0 ? `${lead} ` : '  ')}${line.trimEnd()}`).join('\n');
}

/** Text from a document. */
export function excerpt(lines: string[]): string {
  return lines
    .flatMap((line) => printable(line).split('\n'))
    .map((line) => `  | ${line}`.trimEnd())
    .join('\n');
}

/** One of our commands as the agent can run it, unless paths have made that too long to be worth its bytes. */
export function dogear({ command }: Situation, words: string): string {
  const line = inLine(`${command.program} ${words} ${command.selector}`).trimEnd();
  return `\`${bytesOf(line) > LONGEST_COMMAND ? `dogear ${words}` : line}\``;
}

import { stripVTControlCharacters } from 'node:util';
import { type Flow, type Step, sends } from '../syntax/step.ts';
import { bannerLines, windowLines } from './starts.ts';

// Verdicts come at the end, and the first error near the start.
const SCANNED_START = 12_000;
const SCANNED_END = 36_000;
const LONGEST_LINE = 400;
const KEPT_END = 80;
const MIDDLE_CUT = /\b(?:characters|chars|lines|tokens|bytes) (?:truncated|omitted)|truncated output|output truncated/i;
const PREVIEW = /^<persisted-output>|^Output too large/;

/** A line's output, divided among its steps by the lines that it echoes and by where each is seen to start. */
export interface Output {
  text: string;
  /** The same, before long lines were cut. */
  unclipped: string;
  /** What is missing from `text`. */
  lost: 'nothing' | 'middle' | 'end';
  /** Whether each `echo` ran, where the output tells. */
  echoed: Map<Step, boolean>;
  /** Whether each package script began, where the banners tell. */
  begun: Map<Step, boolean>;
  /** Whether a flow succeeded, where an `echo $?` tells. */
  statuses: Map<Flow, boolean>;
  sectionOf(step: Step): OutputSection;
}

/** The text between two such places, and the steps that can have printed it. */
export interface OutputSection {
  text: string;
  steps: Step[];
}

export function readOutput(raw: string, steps: Step[]): Output {
  const isLong = raw.length > SCANNED_START + SCANNED_END;
  const unclipped = isLong ? `${raw.slice(0, SCANNED_START)}\n${raw.slice(-SCANNED_END)}` : raw;
  const lines = linesOf(unclipped);
  const text = lines.join('\n');
  const lost = PREVIEW.test(text) ? 'end' : isLong || mentionsCut(text) ? 'middle' : 'nothing';
  const echoed = new Map<Step, boolean>();
  const statuses = new Map<Flow, boolean>();
  const sections = new Map<Step, OutputSection>();
  const markers = steps.map(markerOf);
  const banners = bannerLines(steps, lost === 'nothing' ? lines : []);
  const starts = banners.size ? banners : windowLines(steps, lines);
  const begun = new Map([...banners].map(([step, at]) => [step, at >= 0]));
  let section: OutputSection = { text: '', steps: [] };
  let from = 0;
  for (const [index, step] of steps.entries()) {
    const marker = markers[index];
    const at = marker ? lineOf(marker, index, markers, lines) : undefined;
    const start = starts.get(step) ?? -1;
    // What stands before the first start may be from steps that have none.
    if (start > from && section.steps.some((earlier) => starts.has(earlier))) {
      section.text = lines.slice(from, start).join('\n');
      section = { text: '', steps: [] };
      from = start;
    } else if (marker && at !== undefined && at >= from) {
      section.text = lines.slice(from, at).join('\n');
      section = { text: '', steps: [] };
      from = at + 1;
      echoed.set(step, true);
      const codes = marker.includes('$?')
        ? patternOf(marker)
            .exec(lines[at]?.trim() ?? '')
            ?.slice(1)
        : [];
      for (const [nth, flow] of step.statuses.entries()) if (codes?.[nth]) statuses.set(flow, codes[nth] === '0');
    } else if (marker && lost === 'nothing' && !marker.split('$?').every((part) => text.includes(part))) {
      echoed.set(step, false);
    }
    if (begun.get(step) !== false) section.steps.push(step);
    sections.set(step, section);
  }
  section.text = from ? lines.slice(from).join('\n') : text;
  return { text, unclipped, lost, echoed, begun, statuses, sectionOf: (step) => sections.get(step) ?? section };
}

function mentionsCut(text: string): boolean {
  // Looking for two plain words is many times quicker than for the phrases.
  return /truncated|omitted/i.test(text) && MIDDLE_CUT.test(text);
}

/** Lines are cut short so that no pattern can take long on one. */
function linesOf(raw: string): string[] {
  const plain = raw.includes('\u001b') ? stripVTControlCharacters(raw) : raw;
  return plain
    .replace(/\r\n?/g, '\n')
    .replaceAll('\t', ' ')
    .split('\n')
    .map((line) => shortened(line).trimEnd());
}

/** The end is kept too: an error may follow a reply that has no line break. */
function shortened(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - KEPT_END)} … ${line.slice(-KEPT_END)}` : line;
}

/** The first line that an `echo` prints, with `$?` for each exit status. */
function markerOf(step: Step): string | undefined {
  const { program, args, unexpanded, statuses } = step;
  if (!/^(?:echo|printf|write-host|write-output)$/.test(program)) return undefined;
  if (step.pipedTo.length || step.captured || step.repeated || step.background || sends(step, 'out')) return undefined;
  const words = args.filter((word) => !/^-[neE]+$/.test(word));
  const escapes = program === 'printf' || words.length < args.length;
  const text =
    program === 'printf' ? (words.shift() ?? '').replace(/%[sd]/g, () => words.shift() ?? '') : words.join(' ');
  const marker = (escapes ? text.replaceAll('\\n', '\n') : text).trim().split('\n', 1)[0]?.trim() ?? '';
  const isSpeltOut =
    !unexpanded.size || (statuses.length > 0 && statuses.length < 5 && !/\$(?!\?)|`|\$\?\$\?/.test(marker));
  // Shells differ on backslashes, and PowerShell's options are not printed.
  return isSpeltOut && marker.length < LONGEST_LINE && !/[\\%\t]|(?:^| )-[A-Z][a-z]/.test(marker) ? marker : undefined;
}

function patternOf(marker: string): RegExp {
  const parts = marker
    .split('$?')
    .map((part) => part.replace(/[^\w\s]/g, (sign) => (sign < '\x7f' ? `\\${sign}` : sign)));
  return new RegExp(`^${parts.join('(\\d{1,3})')}$`);
}

/** Where the step at `index` printed its marker. */
function lineOf(marker: string, index: number, markers: (string | undefined)[], lines: string[]): number | undefined {
  const pattern = marker.includes('$?') ? patternOf(marker) : undefined;
  const found = indexesOf(lines, (line) => (pattern ? pattern.test(line.trim()) : line.trim() === marker));
  const twins = indexesOf(markers, (other) => other === marker);
  // With more or fewer such lines than steps that print them, none can be told from another.
  return found.length === twins.length ? found[twins.indexOf(index)] : undefined;
}

function indexesOf<Item>(items: Item[], fits: (item: Item) => boolean): number[] {
  return items.map((item, index) => (fits(item) ? index : -1)).filter((index) => index >= 0);
}

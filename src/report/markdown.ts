import { countFiles } from '../brief/edits.ts';
import { ranOnOtherCode } from '../record/checks.ts';
import { clip } from '../text/clip.ts';
import { printable } from '../text/printable.ts';
import { inertCode, inertDescription, inertLine } from './inert.ts';
import { headlineOf, type Report } from './report.ts';

const MESSAGE_LENGTH = 600;
/** GitHub refuses a description of over 65,536 characters. Six sections of this length stay below that. */
const SECTION_LENGTH = 8000;

/** A list that is too long loses its middle: the first item says how things began, and the last where they stand. */
function section(heading: string, items: string[]): string[] {
  const [first, ...rest] = items.map((item) => `- ${item}`);
  if (first === undefined) return [];
  let length = first.length;
  const leftOut = rest.findLastIndex((line) => {
    length += line.length + 1;
    return length > SECTION_LENGTH;
  });
  const gap = leftOut < 0 ? [] : [`- _${leftOut + 1} more_`];
  return [`## ${heading}`, [first, ...gap, ...rest.slice(leftOut + 1)].join('\n')];
}

function messageItem({ text, about }: Report['asked'][number]): string {
  const lines = printable(clip(text, MESSAGE_LENGTH)).split('\n').map(inertLine).filter(Boolean);
  // Two spaces at the end of a line break it.
  return [...lines, ...(about ? [`_In reply to:_ ${inertLine(about)}`] : [])].join('  \n  ');
}

function checkItem(check: Report['checks'][number]): string {
  const { outcome, stale, text } = check;
  const verdict = { ok: stale ? 'Stale' : 'Passed', failed: 'Failed', unknown: 'Unknown' }[outcome];
  return `**${ranOnOtherCode(check) ? 'Other code' : verdict}:** ${inertDescription(text)}`;
}

export function reportMarkdown(report: Report): string {
  const { error, checkout, files, filesElsewhere, checks, open, gaps, asOf } = report;
  const blocks = [
    [`**${headlineOf(report)}**`, checkout && inertLine(checkout)].filter(Boolean).join(' '),
    error && `The error: ${inertLine(clip(error, MESSAGE_LENGTH))}`,
    ...section('Asked', report.asked.map(messageItem)),
    ...section('Marked done', report.done.map(inertLine)),
    ...section('Files', [
      ...[...files, ...report.undone].map(({ path, mark }) => `${inertCode(path)} ${mark}`.trimEnd()),
      ...(filesElsewhere ? [`${countFiles(filesElsewhere, report.filesThinned)} outside the project`] : []),
    ]),
    ...section('Checks', checks.length || !files.length ? checks.map(checkItem) : ['No check is on record.']),
    ...section(
      'Actions',
      report.actions.map(({ text }) => inertDescription(text)),
    ),
    ...section('Still open', [
      ...open.tasks.map(inertLine),
      ...open.running.map((call) => `Started, with no result seen: ${inertDescription(call)}`),
      ...(open.question ? [`The agent asked: ${inertLine(open.question)}`] : []),
    ]),
    gaps.length > 0 && `This report is partial. ${inertLine(clip(gaps.join(' '), MESSAGE_LENGTH))}`,
    asOf ? `_Written by dogear from the session's transcript, as of ${asOf}._` : '_No work is on record._',
  ];
  return blocks.filter(Boolean).join('\n\n');
}

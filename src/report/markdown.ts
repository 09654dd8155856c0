import { countFiles } from '../brief/edits.ts';
import { hostNamed } from '../hosts/list.ts';
import { GAP } from '../record/words/sentences.ts';
import { clip } from '../text/clip.ts';
import { groupBy } from '../text/groups.ts';
import { count, listSome } from '../text/phrases.ts';
import type { Asked } from './asked.ts';
import { amountChanged, type ChangedFile } from './files.ts';
import { headlineOf } from './headline.ts';
import { inertCode, inertLine, inertText } from './inert.ts';
import type { OpenList } from './open.ts';
import { isCommit, type Report } from './report.ts';

const LINE_LENGTH = 600;
/** GitHub refuses a description of over 65,536 characters. Seven sections of this length stay below that. */
const SECTION_LENGTH = 8000;
/** More files than this are listed by folder. */
const FEW_FILES = 12;
const MOST_IN_FOLDER = 20;
const MOST_IN_LIST = 12;
const TASK_LENGTH = 200;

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

function nested(lead: string, items: string[], most: number): string {
  const more = items.length > most ? [`_${items.length - most} more_`] : [];
  return [lead, ...items.slice(0, most), ...more].join('\n  - ');
}

function askedItem({ form, text, about, after, origin, issue }: Asked): string {
  const words = text.replaceAll(GAP, '…');
  const own = words.split('\n').map(inertLine).filter(Boolean);
  const noted = (label: string, note?: string): string[] => (note ? [`_${label}:_ ${inertText(note)}`] : []);
  const lines = {
    prompt: [...own, ...noted('In reply to', about)],
    queued: [...own, ...noted('In reply to', about)],
    // A tool's bare name explains nothing.
    refusal: [...own, ...noted('Said on stopping', about?.includes(' ') ? about : undefined)],
    answer: about ? [inertLine(about), ...noted('Answer', words)] : own,
    assent: noted('Said yes to', about),
    plan: [...noted('Approved the plan', text), ...noted('Its parts', about)],
  }[form];
  // Two spaces at the end of a line break it.
  return [...lines, ...noted('Following', after), ...noted('The issue', issue), ...noted('Origin', origin)].join(
    '  \n  ',
  );
}

function fileItem({ path, mark }: ChangedFile): string {
  return `${inertCode(path)} ${inertText(mark)}`.trimEnd();
}

function fileItems(files: ChangedFile[]): string[] {
  if (files.length <= FEW_FILES) return files.map(fileItem);
  return [...groupBy(files, ({ path }) => path.replace(/[^/]*$/, ''))].map(([folder, group]) => {
    const shared = group.length > 1 ? folder : '';
    const names = group.map(({ path, mark }) => fileItem({ path: path.slice(shared.length), mark }));
    return `${shared && `${inertCode(shared)}: `}${listSome(names, MOST_IN_FOLDER)}`;
  });
}

function changeItems(report: Report): string[] {
  const { files, undone, otherTrees, filesElsewhere, filesThinned } = report;
  const outside = filesElsewhere + files.length - amountChanged(report);
  return [
    ...fileItems(files),
    ...otherTrees.map((tree) => nested(`In ${inertCode(tree.folder)}:`, fileItems(tree.files), MOST_IN_LIST)),
    ...(undone.length ? [nested('No longer in the work tree:', fileItems(undone), MOST_IN_LIST)] : []),
    ...(outside ? [`${countFiles(outside, filesThinned)} outside the project`] : []),
  ];
}

/** A commit that was amended under the same subject is told of once. */
function commitItems({ actions }: Report): string[] {
  const commits = actions.filter(isCommit);
  return commits
    .filter(({ gone, title }, index) => !(gone === 'amended' && commits[index + 1]?.title === title))
    .map(({ text }) => inertLine(text));
}

function checkItems(report: Report): string[] {
  const { checks, compared } = report;
  const current = compared ? ', with no change seen since' : ', with no later edit on record';
  const items = checks.map(({ verdict, text }) => {
    const label = verdict.charAt(0).toUpperCase() + verdict.slice(1);
    return `**${label}:** ${inertText(text)}${verdict === 'passed' ? current : ''}`;
  });
  return items.length || !amountChanged(report) ? items : ['No check is on record.'];
}

function taskItem(title: string): string {
  return inertLine(clip(title, TASK_LENGTH));
}

function listItems({ path, tasks, lag }: OpenList): string[] {
  const items = tasks.map(taskItem);
  if (lag)
    return [nested(`The todo list was last updated at ${lag}, so some may be done or dropped:`, items, MOST_IN_LIST)];
  return path ? [nested(`Not ticked in ${inertCode(path)}:`, items, MOST_IN_LIST)] : items;
}

function footerOf({ sessions, asOf, compared }: Report): string | undefined {
  const hosts = [...new Set(sessions.map(({ host }) => hostNamed(host)?.title))].join(' and ');
  const source = sessions.length > 1 ? `the transcripts of ${sessions.length} sessions` : "the session's transcript";
  const alone = compared ? '' : ' The work tree was not there to compare it with.';
  return asOf && `_Written by dogear from ${source} in ${hosts}, as of ${asOf}.${alone}_`;
}

export function reportMarkdown(report: Report): string {
  const { error, checkout, askedLeftOut, open, gaps } = report;
  const blocks = [
    [`**${headlineOf(report)}**`, checkout && inertText(checkout)].filter(Boolean).join(' '),
    error && `The error: ${inertText(clip(error, LINE_LENGTH))}`,
    ...section('Asked', [
      ...report.asked.map(askedItem),
      ...(askedLeftOut
        ? [`_${count(askedLeftOut, 'other request or answer is', 'other requests and answers are')} left out._`]
        : []),
    ]),
    ...section('Marked done', report.done.map(taskItem)),
    ...section('Files', changeItems(report)),
    ...section('Commits', commitItems(report)),
    ...section('Checks', checkItems(report)),
    ...section('Actions', report.actionSummary.map(inertLine)),
    ...section('Still open', [
      ...open.lists.flatMap(listItems),
      ...open.running.map((call) => `Started, with no result seen: ${inertText(call)}`),
      ...open.unanswered.map(inertLine),
      ...(open.question ? [`The agent asked: ${inertText(open.question)}`] : []),
    ]),
    gaps.length > 0 && `This report is partial. ${inertText(clip(gaps.join(' '), LINE_LENGTH))}`,
    footerOf(report),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

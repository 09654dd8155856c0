import { describeAction } from '../brief/actions.ts';
import { describeCheckout } from '../brief/checkout.ts';
import { describeCheck } from '../brief/checks.ts';
import { countFiles } from '../brief/edits.ts';
import { ago, timeOf } from '../brief/notation.ts';
import { describeRunning } from '../brief/position.ts';
import { listName } from '../brief/tasks.ts';
import { hostNamed } from '../hosts/list.ts';
import { isStale } from '../progress/checks.ts';
import type { Situation } from '../progress/situation.ts';
import { isUnfinished, type TaskList } from '../progress/tasks.ts';
import { ranOnOtherCode } from '../record/checks.ts';
import { shortIdOf } from '../session/session.ts';
import type { Linked, Status } from '../status/status.ts';
import { fitted, labelled } from '../terminal/layout.ts';
import { outcomeMark, taskMark } from '../terminal/marks.ts';
import { paint } from '../terminal/print.ts';
import { bar } from '../terminal/progress.ts';
import { wrapped } from '../terminal/width.ts';
import { count, listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';

const LABEL_WIDTH = 12;
const MOST_LINES = 4;
/** For a line whose end matters. A narrow terminal wraps it. */
const TWO_LINES = 146;

function taskLines(situation: Situation, list: TaskList): string[] {
  const { done, total } = list.progress;
  const next = list.tasks
    .filter(isUnfinished)
    .sort((a, b) => Number(b.status === 'active') - Number(a.status === 'active'));
  return [
    `${paint('green', bar(done, total))} ${done} of ${total}  ${paint('dim', fitted(listName(situation, list), LABEL_WIDTH + 32))}`,
    ...next
      .slice(0, MOST_LINES)
      .map(
        ({ status, title, id }) =>
          `${taskMark(status)} ${fitted(title, LABEL_WIDTH + 12)}${id ? paint('dim', ` ${id}`) : ''}`,
      ),
  ];
}

/** As many whole names as fit on a line, and at least one. */
function fittedList(lead: string, names: string[]): string {
  const naming = (most: number): string => oneLine(lead + listSome(names, most));
  return [3, 2].map(naming).find((text) => fitted(text, LABEL_WIDTH) === text) ?? naming(1);
}

function handoffLines({ handoff, expiredHandoff, session }: Status, situation: Situation): string[] {
  const left = handoff ?? expiredHandoff;
  if (!left) return [];
  const [id, time] = [oneLine(shortIdOf({ id: left.from })), timeOf(situation, left.expiresAt)];
  const whose = left.from === session?.id ? '' : `of ${id}, `;
  return handoff
    ? [`${whose}waiting for the next new session, until ${time}`]
    : [paint('yellow', `${whose}expired ${time}`), `In a new session, \`dogear handoff --from ${id}\` takes it over.`];
}

export function statusLines(status: Status, gathered: Situation, title: string, now: number): string[] {
  const situation = { ...gathered, today: now };
  const { request, actions, changedFiles, lastBrief, lastError, lastSave, lastHookRun } = status;
  const line = (text: string, used = 0): string => fitted(text, LABEL_WIDTH + used);
  const checkout = describeCheckout(situation);
  const away = status.undoneFiles.filter(({ how }) => how === 'on another branch').map(({ path }) => path);
  const undone = status.undoneFiles
    .filter(({ path }) => !away.includes(path))
    .map(({ path, how }) => `${path} (${how})`);
  const linked = (other: Linked): string =>
    oneLine(
      `${hostNamed(other.host)?.title ?? other.host} session ${shortIdOf(other)}, taken over ${timeOf(situation, other.at)}`,
    );
  const further = status.continues.length - MOST_LINES;
  const earlier = actions.length - MOST_LINES;
  const noHook = lastHookRun
    ? `none yet; a hook last ran ${ago(situation, lastHookRun, now)}`
    : paint('yellow', 'none, and no hook has run: see `dogear doctor`');
  return [
    wrapped(`${paint('bold', title)}${paint('dim', ` in ${oneLine(status.project)}`)}`),
    '',
    ...labelled([
      [
        'Request',
        request
          ? [
              paint('bold', line(request.text)),
              ...(request.about ? [line(`in reply to: ${request.about}`)] : []),
              paint('dim', `${timeOf(situation, request.at)}, ${request.progress}`),
            ]
          : [],
      ],
      ['Tasks', status.tasks.flatMap((list) => (list.progress.total ? taskLines(situation, list) : []))],
      [
        'Checks',
        status.checks.map((check) => {
          const stale = ranOnOtherCode(check) || (check.outcome === 'ok' && isStale(check));
          return `${stale ? paint('yellow', '~') : outcomeMark(check.outcome)} ${fitted(describeCheck(situation, check), 0, TWO_LINES)}`;
        }),
      ],
      [
        'Actions',
        [
          ...(earlier > 0 ? [paint('dim', `${earlier} earlier: \`dogear log --kind action\``)] : []),
          ...actions
            .slice(-MOST_LINES)
            .map(
              (action) =>
                `${action.gone ? paint('yellow', '~') : outcomeMark(action.outcome)} ${fitted(`${timeOf(situation, action.at)} ${describeAction(action)}`, 0, TWO_LINES)}`,
            ),
        ],
      ],
      ['No result', situation.state.running.slice(-MOST_LINES).map((call) => line(describeRunning(situation, call)))],
      [
        'Edited',
        changedFiles.length
          ? [
              fittedList(
                `${countFiles(changedFiles.length, situation.state.filesThinned)}: `,
                changedFiles.toReversed(),
              ),
            ]
          : [],
      ],
      ['Elsewhere', away.length ? [fittedList('On another branch: ', away)] : []],
      ['Undone', undone.length ? [fittedList('', undone)] : []],
      [
        'Drifted',
        status.drifted.slice(0, MOST_LINES).map(({ path, drift }) => paint('yellow', oneLine(`${path} (${drift})`))),
      ],
      ['Checkout', checkout?.split(/(?<=\.) /).map((sentence) => fitted(sentence, 0, TWO_LINES)) ?? []],
      ['Pins', status.pins.map(({ id, text }) => `${line(text, 7)} ${paint('dim', id)}`)],
      [
        'Continues',
        [
          ...(further > 0 ? [paint('dim', count(further, 'earlier session'))] : []),
          ...status.continues.slice(-MOST_LINES).map(linked),
        ],
      ],
      ['Handed to', status.continuedBy.slice(-MOST_LINES).map(linked)],
      ['Handoff', handoffLines(status, situation)],
      ['Last save', status.session ? [lastSave ? ago(situation, lastSave, now) : 'none yet'] : []],
      [
        'Last brief',
        [
          lastBrief
            ? `${ago(situation, lastBrief.at, now)}, ${lastBrief.compaction ? `compaction ${lastBrief.compaction}` : 'handoff'}, ${lastBrief.bytes} bytes`
            : noHook,
        ],
      ],
      [
        'Last error',
        [lastError ? paint('red', `${ago(situation, lastError.at, now)}: ${oneLine(lastError.message)}`) : 'none'],
      ],
      ['Problems', status.problems.map((problem) => paint('red', oneLine(problem)))],
    ]),
  ];
}

// What failed here, and what worked in its place.
import type { Situation } from '../progress/situation.ts';
import type { Lesson } from '../record/entry.ts';
import type { Aged } from '../record/learning/learned.ts';
import { formOf, without, wordsIn } from '../shell/lessons/forms.ts';
import { hintsAtTrouble } from '../shell/outcome/decisive-line.ts';
import { groupBy } from '../text/groups.ts';
import type { Passage } from '../text/passage.ts';
import { differenceOf, shortCommand } from './command-names.ts';
import { type Piece, piece, WORTH } from './fit.ts';
import { code, pathOf, quoted, timeOf } from './notation.ts';

const MOST_LESSONS = 4;
const LONGEST_COMMAND = 200;
const RECENT = 150;

/** Who says so, and on which line, adds nothing. */
const SPEAKER = /^(?:\S*sh|\(eval\)):(?: line)?(?: ?\d+:)? |^(?:npm (?:error|ERR!)|[Ee]rror:) (?!$)/;

/** `when` is put after the failure: ` at 10:02`. */
export function describeLesson(place: Pick<Situation, 'root' | 'home'>, lesson: Lesson, when = ''): string {
  const { failed, works, worksIn, folder, tries, variant } = lesson;
  const error = `(${quoted(lesson.error.replace(SPEAKER, ''), 100)})`;
  const times = tries === 1 ? '' : tries === 2 ? ' twice' : ` ${tries} times`;
  if (lesson.obstacle === 'quoting')
    return `The shell ran the words in backticks in a text given to ${code(failed)}${when} ${error}`;
  if (lesson.tool)
    return `The ${failed.includes(' and ') ? 'tools' : 'tool'} ${failed} failed${times}${when} ${error}${works ? `; ${code(works)} in the shell worked` : ''}`;
  const within = (path: string): string =>
    path === place.root ? " in the project's root" : ` in ${pathOf(place, path)}`;
  const isAboutFolder = lesson.obstacle !== 'program' || lesson.culprit?.includes('/');
  const where =
    isAboutFolder && (worksIn || (folder !== place.root && lesson.obstacle !== 'usage')) ? within(folder) : '';
  if (works) {
    const remedy = works === failed ? 'it' : code(works, LONGEST_COMMAND);
    return `${code(differenceOf(failed, works), 110)} failed${where}${when} ${error}; ${remedy} ${lesson.unproven ? 'ran' : 'worked'}${worksIn && isAboutFolder ? within(worksIn) : ''}`;
  }
  const [added, dropped] = [
    without(wordsIn(variant ?? ''), wordsIn(failed)),
    without(wordsIn(failed), wordsIn(variant ?? '')),
  ];
  const also =
    variant && !lesson.culprit
      ? `, also ${dropped.length || !added.length ? `as ${code(shortCommand(variant))}` : `with ${code(added.join(' '))}`}`
      : '';
  return `${code(shortCommand(failed), 110)} failed${times}${where}${also}${when && tries > 1 ? `, last${when}` : when} ${error}${tries > 1 ? ', and has not worked since' : ''}`;
}

function isKnown(summary: Passage, { failed, works, error, culprit, tool }: Lesson): boolean {
  const [before, after] = [wordsIn(failed), wordsIn(works ?? '')];
  const nameIn = (word: string): string => word.replace(/^['"]|['"]$|(?<=^\w+)=.*/g, '');
  const added = tool ? [] : without(after, before).slice(0, 2).map(nameIn);
  const hasRemedy = added.every((word) => summary.names(word));
  // Whoever has the command with all that it needs has no use for the one that lacked it.
  if (added.length && hasRemedy && without(before, after).length === 0) return true;
  const subject = culprit ?? formOf(failed).words.findLast((word) => !word.startsWith('-')) ?? failed;
  const warns = (line: string): boolean => line.includes(subject) && hintsAtTrouble(line);
  return (
    hasRemedy &&
    summary.names(subject) &&
    (added.length > 0 || summary.quotes(error) || summary.text.split('\n').some(warns))
  );
}

/** How a machine is set up holds for the whole session. A slip in one command matters only while that is in use. */
function worthOf({ obstacle, tool, works, tries, age }: Aged<'lesson'>): number {
  const lasts = tool || obstacle === 'program' || obstacle === 'script' || obstacle === 'setup' || (works && tries > 1);
  if (lasts && (works || tries > 1)) return WORTH.rule - 2;
  if (obstacle === 'quoting') return WORTH.done;
  return age < RECENT ? WORTH.done + 2 : works || lasts ? WORTH.detail : WORTH.spare;
}

export function lessonPieces(situation: Situation): Piece[] {
  const lacking = situation.state.learned.lessons.filter((lesson) => !isKnown(situation.summary, lesson));
  // One fault stops many commands in the same words, and one remedy mends many.
  const groups = groupBy(lacking, ({ error, works, tool }) =>
    works && !tool ? formOf(works).setup.join(' ') || wordsIn(works).slice(0, 3).join(' ') : error,
  );
  return [...groups.values()]
    .flatMap((group) => {
      const lesson = group.findLast(({ works }) => works) ?? group.at(-1);
      if (!lesson?.tool) return lesson ?? [];
      const tries = group.reduce((sum, { tries: own }) => sum + own, 0);
      return { ...lesson, tries, failed: group.map(({ failed }) => failed).join(' and ') };
    })
    .sort((a, b) => worthOf(b) - worthOf(a) || a.age - b.age || b.at - a.at)
    .slice(0, MOST_LESSONS)
    .map((lesson) =>
      piece(
        `- ${describeLesson(situation, lesson, lesson.works ? '' : ` at ${timeOf(situation, lesson.at)}`)}`,
        worthOf(lesson),
        0,
      ),
    );
}

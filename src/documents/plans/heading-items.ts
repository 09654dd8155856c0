import { type Candidate, lineage } from './candidate.ts';
import type { OutlineSection } from './outline.ts';
import { bareStatus, readTitleMark, stepLabel } from './titles.ts';

export interface HeadingItem extends Candidate {
  /** False for a step that is open only because its neighbours are marked and it is not. */
  isMarked: boolean;
}

/** Headings that carry a status, and their unmarked fellow steps. */
export function headingItems(sections: OutlineSection[]): HeadingItem[] {
  const headings = sections.filter(({ title }) => !bareStatus(title) && !/^status\b/i.test(title)).map(toItem);
  const families = new Map<unknown, HeadingItem[]>();
  for (const { item, family } of headings) {
    const members = families.get(family) ?? [];
    members.push(item);
    families.set(family, members);
  }
  return [...families].flatMap(([family, members]) => {
    const marked = members.filter(({ isMarked }) => isMarked);
    const areSteps = members.every(({ title }) => stepLabel(title));
    if (typeof family === 'string' && marked.length > (areSteps ? 0 : 1)) return members;
    // A lone symbol on an ordinary heading is decoration.
    const isHabit = marked.length > 1 && marked.length * 2 >= members.length;
    return marked.filter(({ source }) => isHabit || source?.stated);
  });
}

/** Steps with the same kind of label are one family. Other headings are related only by their parent. */
function toItem(section: OutlineSection): { item: HeadingItem; family: unknown } {
  const mark = readTitleMark(section.title);
  const title = mark?.rest.trim() || section.title;
  const status = section.stated ?? mark?.status;
  const kind =
    stepLabel(title)?.kind ?? (/^\d+[.)]/.test(title) ? `numbered under ${section.parent?.line}` : undefined);
  const { line, titleEnd, level, parent } = section;
  return {
    item: {
      title,
      status: status ?? 'open',
      isMarked: status !== undefined,
      line,
      titleEnd,
      source: section,
      ancestors: lineage(parent),
    },
    family: kind === undefined ? parent : `${level} ${kind}`,
  };
}

// The file is a tree: each entry names its parent, and the conversation is the path from the last entry to the root.
// The user can leave a branch and come back to it, so whether an entry counts shows only at the end of the file.

import * as v from 'valibot';
import { withFile } from '../../disk/head-and-tail.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asString } from '../../text/json.ts';

/** Most entries begin like this, which spares parsing them. */
const LINK = /^\{"type":"\w+","id":"([\w-]+)","parentId":(?:null|"([\w-]+)")/;

export const SURVEY = v.object({
  /** The offset up to which the entries' parents have been looked at. */
  offset: v.number(),
  /** The mark of the last entry before that. */
  leaf: v.optional(v.string()),
});
type Survey = v.InferOutput<typeof SURVEY>;

interface Link {
  id: string;
  parent?: string;
}

export interface Tree {
  survey: Survey;
  /** The ids of the entries that are off the conversation's path. */
  abandoned: Set<string>;
}

/** An id as a reader stores it. The id itself might be taken for a secret, and masked. */
export function markOf(id: unknown): string | undefined {
  return typeof id === 'string' ? checksumOf(id) : undefined;
}

/** Moves the cursor to the end of the file. */
function linksFrom(path: string, cursor: { offset: number }): Link[] {
  return withFile(path, (file) => {
    const links: Link[] = [];
    function skips(start: string): boolean {
      const [, id, parent] = LINK.exec(start) ?? [];
      if (id) links.push({ id, parent });
      return id !== undefined;
    }
    for (const { type, id, parentId } of file.records(cursor, file.size, { skips, goOn: () => true })) {
      if (type !== 'session' && typeof id === 'string') links.push({ id, parent: asString(parentId) });
    }
    return links;
  });
}

export function surveyWhole(path: string): Tree {
  const cursor = { offset: 0 };
  const links = linksFrom(path, cursor);
  const known = new Set(links.map(({ id }) => id));
  const abandoned = new Set<string>();
  const leaf = links.at(-1)?.id;
  let wanted = leaf;
  for (const { id, parent } of links.reverse()) {
    // A parent whose line is damaged is no sign of a rewind.
    if (id === wanted || (wanted !== undefined && !known.has(wanted))) wanted = parent;
    else abandoned.add(id);
  }
  return { survey: { offset: cursor.offset, leaf: markOf(leaf) }, abandoned };
}

/** Looks only at what is new. Undefined if that does not simply go on from the leaf. */
export function surveyFurther(path: string, before: Survey): Tree | undefined {
  const survey = { ...before };
  for (const { id, parent } of linksFrom(path, survey)) {
    if (markOf(parent) !== survey.leaf) return undefined;
    survey.leaf = markOf(id);
  }
  return { survey, abandoned: new Set() };
}

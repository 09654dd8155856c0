// Which of a session's documents are its plans. Never a plan merely because it is the newest.

import type { Context } from '../../context.ts';
import { modifiedAtOf } from '../../disk/files.ts';
import { MAX_TEXT_BYTES, readTextFile, type TextFile } from '../../disk/text-file.ts';
import type { PlanProgress } from '../../progress/situation.ts';
import type { SessionState } from '../../record/session-state.ts';
import { nameOf } from '../../text/paths.ts';
import type { KeyDocument } from '../key-document.ts';
import { readPlan } from './read-plan.ts';

const MOST_PLANS = 2;
const MOST_PARSED = 6;
const HAS_BOXES = /\[[ xX]\]/;
/** Their boxes are a form to fill in or a wish list, and not the session's work. */
const NOT_A_PLAN = /^(?:readme|changelog|contributing|skill)\b|template/i;

async function progressIn(document: KeyDocument, file: TextFile, context: Context): Promise<PlanProgress | undefined> {
  const { path, role } = document;
  if ('skipped' in file) {
    if (file.skipped === 'too large' && role === 'plan')
      context.problems.add(`${path} is over ${MAX_TEXT_BYTES >> 20} MB, so its tasks were not read.`);
    return undefined;
  }
  if (role !== 'plan' && !HAS_BOXES.test(file.text)) return undefined;
  const plan = await context.problems.attempt(() => readPlan(path, file.text));
  if (plan?.skipped) context.problems.add(`${path} is ${plan.skipped}, so its tasks were not read.`);
  if (!plan?.items.length) return undefined;
  const items = plan.items.map(({ title, status, optional, body }) => ({
    title: status === 'dropped' ? '' : context.redact(title),
    status,
    optional,
    body: body && status !== 'done' ? context.redact(body) : undefined,
  }));
  return { items, modifiedAt: Math.floor(modifiedAtOf(path) ?? 0) };
}

/** Whether the session works from this document, and has not merely read it. */
export function takesUp(state: SessionState, pinned: string[], { path, role }: KeyDocument): boolean {
  if (path === state.plan?.path || pinned.includes(path)) return true;
  const file = state.files.get(path);
  if (!file || role === 'instructions' || (role !== 'plan' && NOT_A_PLAN.test(nameOf(path)))) return false;
  return file.changedAt !== undefined || state.messages.some(({ text }) => text.includes(nameOf(path)));
}

/** `documents` are in order of last use. A plan that the session only read counts if it has taken up no other. */
export async function plansAmong(
  documents: KeyDocument[],
  pinned: string[],
  state: SessionState,
  context: Context,
  textOf: (path: string) => TextFile | Promise<TextFile> = readTextFile,
): Promise<Map<string, PlanProgress>> {
  const isTakenUp = (document: KeyDocument): boolean => takesUp(state, pinned, document);
  const others = documents.filter((document) => document.role === 'plan' && !isTakenUp(document));
  const read = others.filter(({ path }) => state.files.has(path));
  const plans = new Map<string, PlanProgress>();
  for (const [candidates, most] of [
    [documents.filter(isTakenUp), MOST_PLANS],
    [read.length || others.length > 1 ? read : others, 1],
  ] as const) {
    for (const document of candidates.slice(0, MOST_PARSED)) {
      const progress = plans.size < most ? await progressIn(document, await textOf(document.path), context) : undefined;
      if (progress) plans.set(document.path, progress);
    }
  }
  return plans;
}

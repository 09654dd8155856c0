// Kilo's commands, goals, plans and timers, which OpenCode's adapter would misread or pass over. Taken from 7.7.9.
import type { TaskStatus } from '../../record/events.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { Message, MessageEvent } from '../opencode/message.ts';
import { translate as translateOpencode } from '../opencode/translate.ts';
import { SUGGESTED } from './messages.ts';

const GOAL_COMMAND = /^\/goal (.+)/s;
const GOAL_REMINDER = /^Continue working toward this session goal:\n\n(.+)\n\nUse the existing conversation /s;
const SHELL_NOTE = 'The following tool was executed by the user';
const ACCEPTANCE = 'Implement the plan above.';
const REFINEMENT = 'Continue refining the plan. Do not implement yet.';
/** The first message of a session that is started for a plan. The notes that follow it are a model's. */
const PLAN_OPENING = /^Plan file: (.+)\nRead this file first and treat it as the source of truth for implementation\./;
const TODO_HEADING = '\n\n## Todo List\n\n';
const TODO_STATUSES: Record<string, TaskStatus> = { x: 'done', '~': 'active', '-': 'dropped' };

/** `records` are in OpenCode's terms already. */
export function translate(records: JsonObject[], lastFolder: string): Message[] {
  const indexes = new Map(records.map(({ info }, index) => [asObject(info).id, index]));
  return translateOpencode(records, lastFolder).map((message) => {
    const index = indexes.get(message.id) ?? 0;
    // The plugin sends each new message with the one before it.
    const [record = {}, previous = {}] = [records[index], records[index - 1]];
    const amend = asObject(record.info).role === 'user' ? inUsersRole : inAgentsRole;
    return { ...message, ...amend(message, record, previous) };
  });
}

function firstPart({ parts }: JsonObject): JsonObject {
  return asObjects(parts)[0] ?? {};
}

function goalSetBy(record: JsonObject): string | undefined {
  const { ignored, text } = firstPart(record);
  return ignored ? GOAL_COMMAND.exec(asText(text))?.[1] : undefined;
}

function planOfferedBy({ parts }: JsonObject, folder: string): string | undefined {
  const exit = asObjects(parts).findLast(({ tool }) => tool === 'plan_exit');
  const path = asString(asObject(asObject(exit?.state).metadata).plan);
  return path && resolvePath(folder, path);
}

function inAgentsRole(message: Message, record: JsonObject, previous: JsonObject): Partial<Message> {
  // Kilo itself confirms a goal, in the agent's name.
  if (goalSetBy(previous)) return { events: [] };
  const path = planOfferedBy(record, message.folder);
  if (!path && asObject(record.info).finish !== SUGGESTED) return {};
  const at = message.busyUntil ?? message.at;
  const plan: MessageEvent[] = path ? [{ kind: 'plan', at, approved: false, path }] : [];
  return { events: [...message.events, ...plan, { kind: 'turnEnd', at, interrupted: false }] };
}

function inUsersRole({ at, folder, events }: Message, record: JsonObject, previous: JsonObject): Partial<Message> {
  const { synthetic, metadata, text: written } = firstPart(record);
  const text = asText(written);
  const prompt = (words: string): MessageEvent & { kind: 'user' } => ({
    kind: 'user',
    at,
    form: 'prompt',
    text: words,
  });
  const goal = (words: string): MessageEvent[] => [{ ...prompt(words), origin: { kind: 'goal' } }];

  const newGoal = goalSetBy(record);
  if (newGoal) return { events: newGoal === 'resume' ? [] : goal(newGoal) };
  // The user's words are the command as typed, and not the prompt that it stands for.
  const command = asString(asObject(asObject(asObject(metadata).kilo).injected).title);
  if (command) return { events: [prompt(command), ...events.filter(({ kind }) => kind !== 'user')] };
  if (!synthetic) {
    const [opening, path] = PLAN_OPENING.exec(text) ?? [];
    if (!opening || !path) return {};
    const plan: MessageEvent = { kind: 'plan', at, approved: true, path: resolvePath(folder, path) };
    return { events: [prompt(opening), plan, ...todosIn(text, at)] };
  }

  const standingGoal = GOAL_REMINDER.exec(text)?.[1];
  if (standingGoal) return { notice: 'a goal that the agent set itself', events: goal(standingGoal) };
  if (asObject(metadata).wakeup) return { notice: 'a timer that the agent set itself' };

  // The answer to "Ready to implement?" is marked as Kilo's own text, even if the user typed it.
  const path = planOfferedBy(previous, folder);
  if (!path || metadata || text === SHELL_NOTE) return {};
  if (text === REFINEMENT) return { notice: "the user's choice to keep refining the plan" };
  if (text !== ACCEPTANCE) return { events: [prompt(text)] };
  return { planMode: false, events: [prompt(text), { kind: 'plan', at, approved: true, path }] };
}

/** The planning session's todos, which Kilo copies to the new one. */
function todosIn(opening: string, at: number): MessageEvent[] {
  const [, ...lists] = opening.split(TODO_HEADING);
  const items = Array.from(lists.at(-1)?.matchAll(/^- \[(.)\] (.+)/gm) ?? [], ([, mark = '', title = '']) => ({
    title,
    status: TODO_STATUSES[mark] ?? 'open',
  }));
  return items.length > 0 ? [{ kind: 'todos', at, items }] : [];
}

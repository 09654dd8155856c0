import { callEntries, commandEntry, type FoldSettings, type NewEntry, newFileEntry } from './calls.ts';
import { conclusionEntries } from './conclusions.ts';
import type { Entry, Stamp } from './entry.ts';
import type { EventBody, SessionEvent } from './events.ts';
import { learnFromEvent } from './learning/learn.ts';
import { answerIn, questionIn } from './mcp-questions.ts';
import type { Conversation, OpenCall } from './record.ts';
import { keptLine, keptMessage, keptQuestion, keptReply, keptSummary, openingOf } from './wording.ts';
import { issueEntry } from './words/issues.ts';
import { messageEntry } from './words/message.ts';
import { outlineOf } from './words/outline.ts';

const MOST_OPEN_CALLS = 100;
const MOST_TODOS = 200;

function close(conversation: Conversation, callId: string): OpenCall | undefined {
  const index = conversation.open.findLastIndex((call) => call.callId === callId);
  return index < 0 ? undefined : conversation.open.splice(index, 1)[0];
}

/** Gives up on calls whose result will not come. */
function abandon(conversation: Conversation, calls: OpenCall[], settings: FoldSettings): NewEntry[] {
  conversation.open = conversation.open.filter((call) => !calls.includes(call));
  return calls.flatMap((call) => unfinishedEntries(call, conversation, settings));
}

export function unfinishedEntries(call: OpenCall, { agentId }: Conversation, settings: FoldSettings): NewEntry[] {
  return callEntries(call, undefined, { at: call.at, turn: call.turn, agentId }, settings);
}

function only(entry: Entry): NewEntry[] {
  return [{ entry }];
}

/** What one event adds to the record. Keeps `conversation` up to date on the way. */
export function interpret(
  event: SessionEvent,
  conversation: Conversation,
  stamp: Stamp,
  settings: FoldSettings,
): NewEntry[] {
  const learned = learnFromEvent(event, conversation, stamp, settings.redact);
  return [...factsOf(event, conversation, stamp, settings), ...learned.map((entry) => ({ entry }))];
}

function factsOf(event: SessionEvent, conversation: Conversation, stamp: Stamp, settings: FoldSettings): NewEntry[] {
  const { redact } = settings;
  // Only the main conversation's messages are kept, so a subagent's needs no memory of what they answer.
  if (stamp.agentId === undefined) conversation.exchange ??= {};
  const { exchange = {} } = conversation;
  switch (event.kind) {
    case 'place':
      conversation.folder = redact(event.folder);
      return only({
        kind: 'place',
        ...stamp,
        folder: conversation.folder,
        branch: event.branch && redact(event.branch),
      });
    case 'turn':
      return abandon(
        conversation,
        conversation.open.filter((call) => !call.background),
        settings,
      );
    case 'rewind':
      conversation.exchange = undefined;
      return [];
    case 'turnGoesOn':
    case 'keptTail':
      return [];
    case 'turnEnd':
      return only({
        kind: 'turnEnd',
        ...stamp,
        interrupted: event.interrupted,
        silent: exchange.hasReplied === false || undefined,
      });
    case 'user': {
      const entry = messageEntry(event, exchange, stamp, redact);
      return entry ? only(entry) : [];
    }
    case 'unanswered':
      exchange.reply = event.question;
      return only({ kind: 'unanswered', ...stamp, question: keptQuestion(event.question, redact) });
    case 'wake':
      return only({ kind: 'wake', ...stamp, by: keptLine(event.by, redact) });
    case 'reply': {
      exchange.reply = event.text;
      exchange.hasReplied = true;
      const reply = keptReply(event.text, redact);
      return reply.text
        ? [...conclusionEntries('agent', event.text, stamp, redact), ...only({ kind: 'reply', ...stamp, ...reply })]
        : [];
    }
    case 'command':
    case 'mcp':
    case 'subagent':
      conversation.open.push({
        ...event,
        turn: stamp.turn,
        ...(event.kind === 'mcp' && { question: questionIn(event.tool, event.input) }),
      });
      return conversation.open.length > MOST_OPEN_CALLS
        ? abandon(conversation, conversation.open.slice(0, 1), settings)
        : [];
    case 'background': {
      const call = conversation.open.findLast(({ callId }) => callId === event.callId);
      if (call) call.background = { jobId: event.jobId, outputPath: event.outputPath, printed: event.printed };
      return [];
    }
    case 'result': {
      const call = close(conversation, event.callId);
      if (!call?.background && !(call?.kind === 'command' && call.byUser)) exchange.hasReplied = false;
      if (call?.kind === 'mcp' && call.question) {
        const [text, question] = [answerIn(event), call.question];
        const answer: EventBody = text
          ? { kind: 'user', form: 'answer', text, about: question }
          : { kind: 'unanswered', question };
        return interpret({ ...answer, at: event.at }, conversation, stamp, settings);
      }
      if (!call) return [];
      const issue = issueEntry(call, event.output, stamp, redact);
      return [...callEntries(call, event, stamp, settings, conversation), ...(issue ? only(issue) : [])];
    }
    case 'refused': {
      const call = close(conversation, event.callId);
      return call?.kind === 'command' ? only(commandEntry(call, { ending: 'refused' }, stamp, redact)) : [];
    }
    case 'read':
    case 'write':
      return [newFileEntry(event, stamp, redact)];
    case 'todos': {
      const items = event.items.slice(-MOST_TODOS).map(({ title, status, owner }) => ({
        title: keptLine(title, redact),
        status,
        owner: owner && keptLine(owner, redact),
      }));
      return only({ kind: 'todos', ...stamp, items });
    }
    case 'planMode':
      return only({ kind: 'planMode', ...stamp, on: event.on });
    case 'plan': {
      const path = event.path && redact(event.path);
      const seen =
        event.path && event.text ? [newFileEntry({ path: event.path, text: event.text }, stamp, redact)] : [];
      const outline = outlineOf(redact(event.text ?? ''));
      if (!event.approved && outline.title) exchange.reply = `Proposed plan: ${outline.title}`;
      return [...seen, { entry: { kind: 'plan', ...stamp, approved: event.approved, path, ...outline } }];
    }
    case 'compaction': {
      const keptPrompts = event.keptPrompts?.map((prompt) => openingOf(keptMessage(prompt, redact)));
      return [
        ...conclusionEntries('summary', event.summary, stamp, redact),
        ...only({ kind: 'compaction', ...stamp, summary: keptSummary(event.summary, redact), keptPrompts }),
      ];
    }
  }
}

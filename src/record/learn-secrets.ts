// Which of an event's texts are searched for secrets that may be repeated later.

import { type QuestionTopic, secretsInAnswer, topicOf } from '../secrets/answers.ts';
import { isSecretFile } from '../secrets/files.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { namesSecretFile } from '../secrets/output.ts';
import { secretsIn } from '../secrets/redact.ts';
import { MARK } from '../secrets/spans.ts';
import { isDistinctive } from '../secrets/values.ts';
import type { FoldSettings } from './calls.ts';
import type { SessionEvent } from './events.ts';
import { answerIn } from './mcp-questions.ts';
import type { Conversation } from './record.ts';

const MOST_SEARCHED = 1 << 15;
const SHORT_OUTPUT = 400;
const SETTINGS_OR_PROSE = /\.(?:mdx?|txt|rst|ya?ml|toml|ini|conf|cfg|properties|json)$/i;
const CREDENTIAL_LINES =
  /(?:passw|passphrase|_pass|pwd|secret|token|[_i]-?key|:\/\/[\w.-]{0,40}:[^\s@]{1,99}@)(?:.*\r?\n?){4}/gi;
const SHOWS_SETTINGS = /\b(?:printenv|env|secrets?|vault|credentials?|password)\b|\.(?:md|ya?ml|toml|ini|conf)\b/i;

export interface LearningSettings extends FoldSettings {
  /** Takes in the secrets that events give away. `redact` masks what it holds. */
  secrets?: KnownSecrets;
}

/** What the user or the agent wrote. */
function wordsOf(event: SessionEvent): string | undefined {
  if (event.kind === 'user' || event.kind === 'reply' || event.kind === 'plan') return event.text;
  if (event.kind === 'command') return event.line;
  return event.kind === 'mcp' ? JSON.stringify(event.input) : undefined;
}

/** Files and output are most of a transcript, so only those that are likely to hold settings are searched. */
function contentsOf(event: SessionEvent, command: string): string | undefined {
  if (event.kind === 'read' || event.kind === 'write')
    return isSecretFile(event.path) || SETTINGS_OR_PROSE.test(event.path) ? event.text : undefined;
  if (event.kind !== 'result') return undefined;
  const line = command.slice(0, 300);
  const isLikely = event.output.length <= SHORT_OUTPUT || SHOWS_SETTINGS.test(line) || namesSecretFile(line);
  return isLikely ? event.output : undefined;
}

/** Each line that may hold a credential, with the few after it that a table or a block takes. */
function nearCredentials(contents: string): string {
  const text = contents.slice(0, MOST_SEARCHED);
  let near = '';
  let end = 0;
  for (const { index, 0: found } of text.matchAll(CREDENTIAL_LINES)) {
    near += text.slice(Math.max(end, text.lastIndexOf('\n', index) + 1), index + found.length);
    end = index + found.length;
  }
  return near;
}

/** A local database's password is often the project's name, and masking that would spoil every path. */
function learn(secrets: KnownSecrets | undefined, values: string[], folder: string): void {
  if (values.length > 0) secrets?.learn(values.filter((value) => !folder.includes(value)));
}

/** `command` is the one that a result ends. */
export function learnSecrets(
  secrets: KnownSecrets,
  event: SessionEvent,
  { folder, command = '' }: { folder: string; command?: string },
): void {
  const text = wordsOf(event) ?? (secrets.hasRoomToSpare ? nearCredentials(contentsOf(event, command) ?? '') : '');
  if (text) learn(secrets, secretsIn(text), folder);
}

/** The event without a credential that it gives in answer to the agent. Keeps `conversation.topic` up to date. */
export function withoutAnsweredSecrets<Event extends SessionEvent>(
  event: Event,
  conversation: Pick<Conversation, 'folder' | 'topic' | 'open'>,
  secrets: KnownSecrets | undefined,
): Event {
  const masked = (text: string, topic: QuestionTopic | undefined, answer = text): string => {
    const values = topic ? secretsInAnswer(topic, answer) : [];
    learn(secrets, values.filter(isDistinctive), conversation.folder);
    return values.reduce((rest, value) => rest.replaceAll(value, MARK), text);
  };
  if (event.kind === 'reply') conversation.topic = topicOf(event.text);
  // The user may close several questions at once, and answer one of them in the next prompt.
  if (event.kind === 'unanswered') conversation.topic = topicOf(event.question) ?? conversation.topic;
  if (event.kind === 'user') {
    const topic = event.about ? topicOf(event.about) : conversation.topic;
    conversation.topic = undefined;
    return topic ? { ...event, text: masked(event.text, topic) } : event;
  }
  if (event.kind !== 'result') return event;
  const call = conversation.open.findLast(({ callId }) => callId === event.callId);
  return call?.kind === 'mcp' && call.question
    ? { ...event, output: masked(event.output, topicOf(call.question), answerIn(event)) }
    : event;
}

// Which of an event's texts are searched for secrets that may be repeated later.

import { isSecretFile } from '../secrets/files.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { namesSecretFile } from '../secrets/output.ts';
import { secretsIn } from '../secrets/redact.ts';
import type { FoldSettings } from './calls.ts';
import type { SessionEvent } from './events.ts';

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

/** What an event follows: the `command` that a result ends, or the agent's `question`. */
interface Setting {
  folder: string;
  command?: string;
  question?: string;
}

export function learnSecrets(
  secrets: KnownSecrets,
  event: SessionEvent,
  { folder, command = '', question }: Setting,
): void {
  const text = wordsOf(event) ?? (secrets.hasRoomToSpare ? nearCredentials(contentsOf(event, command) ?? '') : '');
  if (!text) return;
  const asked = event.kind === 'user' && !/\s/.test(text.trim()) && (event.about ?? question);
  const values = secretsIn(asked ? `${asked.replace(/[?？\s]+$/, '')}: ${text}` : text);
  // A local database's password is often the project's name, and masking that would spoil every path.
  if (values.length > 0) secrets.learn(values.filter((value) => !folder.includes(value)));
}

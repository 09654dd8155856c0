import type { JsonObject } from '../../../text/json.ts';
import type { Feature } from '../../contract/setup.ts';
import { launch, type Settings } from '../../shared/plugin/launcher.ts';

export interface Payload {
  event: 'start' | 'fork' | 'save' | 'compacting' | 'compacted' | 'end' | Feature;
  /** The main conversation's id. */
  sessionId: string;
  /** The id of a subagent's own session. */
  agentId?: string;
  folder: string;
  /** What the client holds of the conversation and dogear may lack, as the client gives it. */
  messages: JsonObject[];
  /** What the answer is repeated for: a compaction's id, or `opening`. */
  about?: string;
  /** With `guard`, the call that is about to run. */
  call?: { tool: unknown; callId: unknown; input: unknown };
}

/** Fields that hold images, whole files or a provider's own data, none of which dogear reads. */
const BULKY = new Set([
  'attachments',
  'diffs',
  'filediff',
  'diagnostics',
  'display',
  'preview',
  'native',
  'before',
  'after',
]);

function withoutBulk(key: string, value: unknown): unknown {
  const isMedia = typeof value === 'string' && /^data:[\w/+.-]+;base64,/.test(value);
  return BULKY.has(key) || isMedia ? undefined : value;
}

export function callHook(settings: Settings, payload: Payload): Promise<JsonObject | undefined> {
  const messages: unknown = JSON.parse(JSON.stringify(payload.messages, withoutBulk));
  return launch(settings, { ...payload, messages });
}

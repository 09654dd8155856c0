// What of a message may go into our log: redacted, without the text of files, and with little of any output.

import type { FoldSettings } from '../../record/calls.ts';
import { type LearningSettings, learnSecrets } from '../../record/learn-secrets.ts';
import { redactDeep, redactFields, SUMMARY_LENGTH } from '../../record/wording.ts';
import { GAP } from '../../record/words/sentences.ts';
import { namesSecretFile, withoutSecretLines, withoutSettings } from '../../secrets/output.ts';
import type { Effects } from '../../shell/effects.ts';
import { readCommand } from '../../shell/read-command.ts';
import { withoutBodies } from '../../shell/without-bodies.ts';
import { clip, clipStart } from '../../text/clip.ts';
import type { MessageEvent } from './message.ts';

const OUTPUT_LENGTH = 4000;
/** For the rare output whose middle decides how a check or an action ended. */
const LONG_OUTPUT_LENGTH = 60_000;
const TEXT_LENGTH = 20_000;
const MCP_FIELD_LENGTH = 500;

type EventOf<Kind> = Extract<MessageEvent, { kind: Kind }>;

export function storable(events: MessageEvent[], settings: LearningSettings): MessageEvent[] {
  for (const [index, event] of events.entries()) {
    const before = events[index - 1];
    const call = before?.kind === 'command' ? before : undefined;
    if (settings.secrets) learnSecrets(settings.secrets, event, { folder: call?.folder ?? '', command: call?.line });
  }
  return events.flatMap((event, index) => {
    // A call's result comes straight after it.
    const before = events[index - 1];
    const call = event.kind === 'result' && before?.kind === 'command' ? before : undefined;
    if (event.kind === 'result' && call) return commandEnd(call, event, settings);
    const hidden = event.kind === 'result' && before?.kind === 'mcp' && namesSecretFile(JSON.stringify(before.input));
    return shortened(
      redactDeep(withoutContents(hidden ? { ...event, output: GAP } : event, settings.redact), settings.redact),
    );
  });
}

function withoutContents(event: MessageEvent, redact: FoldSettings['redact']): MessageEvent {
  switch (event.kind) {
    case 'read':
      return { ...event, text: undefined };
    case 'result':
      return { ...event, output: withoutSettings(withoutSecretLines(event.output)) };
    case 'command':
      return { ...event, line: withoutBodies(event.line) };
    case 'mcp': {
      const fields = Object.entries(event.input);
      const short = fields.filter(([, field]) => JSON.stringify(field).length <= MCP_FIELD_LENGTH);
      return { ...event, input: redactFields(short, redact) };
    }
    default:
      return event;
  }
}

function shortened(event: MessageEvent): MessageEvent {
  if (event.kind === 'user' || event.kind === 'reply') return { ...event, text: ends(event.text, TEXT_LENGTH) };
  if (event.kind === 'compaction') return { ...event, summary: clip(event.summary, SUMMARY_LENGTH) };
  return event.kind === 'result' ? { ...event, output: ends(event.output, OUTPUT_LENGTH) } : event;
}

function ends(text: string, length: number): string {
  return text.length <= length ? text : [clip(text, length / 2), GAP, clipStart(text, length / 2)].join('\n');
}

function outcomesOf({ checks, actions }: Effects): string {
  return JSON.stringify([checks.map(({ outcome }) => outcome), actions.map(({ outcome }) => outcome)]);
}

/** Keeps the least output from which the command's checks and actions come out as they do from all of it. */
function commandEnd(
  call: EventOf<'command'>,
  result: EventOf<'result'>,
  { redact, commands }: FoldSettings,
): MessageEvent[] {
  const effects = readCommand(call, result, commands);
  const line = redact(withoutBodies(call.line));
  const keeping = (output: string): EventOf<'result'> => ({
    ...result,
    output,
    truncated: result.truncated || output !== result.output || undefined,
  });
  const isTrue = (kept: EventOf<'result'>): boolean =>
    outcomesOf(readCommand({ ...call, line }, kept, commands)) === outcomesOf(effects);
  const candidates = outputsToTry(call, result.output, effects, redact).map(keeping);
  const hasOutcomes = effects.checks.length + effects.actions.length > 0;
  const kept = hasOutcomes ? candidates.find(isTrue) : candidates[0];

  // The stored command has lost the text that it wrote, so a write without text follows, lest the rest pass for the file's content.
  const spelt = line === call.line ? [] : effects.writes.filter(({ text }) => text !== undefined);
  const { at, callId } = result;
  return [
    kept ?? { ...keeping(GAP), exitCode: result.exitCode || undefined },
    ...spelt.map(({ path }): MessageEvent => ({ kind: 'write', at, callId, path: redact(path), change: 'edited' })),
  ];
}

function outputsToTry(
  { line }: EventOf<'command'>,
  output: string,
  effects: Effects,
  redact: FoldSettings['redact'],
): string[] {
  // An empty output would pass for a silent success, so a mark stands for what is left out.
  if (namesSecretFile(withoutBodies(line))) return [output && GAP];
  const safe = redact(withoutSecretLines(output) || (output && GAP));
  const lengths = [ends(safe, OUTPUT_LENGTH), ends(safe, LONG_OUTPUT_LENGTH)];
  return effects.reads.length > 0 ? [output && GAP, ...lengths] : lengths;
}

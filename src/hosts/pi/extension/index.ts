// Runs inside pi. This folder is bundled into one file, which imports nothing but Node's own modules.
// A throw while it loads stops pi from starting, and a throw in `tool_call` blocks the tool.
import { checksumOf } from '../../../text/checksum.ts';
import { asText, type JsonObject } from '../../../text/json.ts';
import { type Settings, safely } from '../../shared/plugin/launcher.ts';
import { NOT_TYPED } from '../messages.ts';
import type { Pi, PiContext } from './api.ts';
import { Link } from './link.ts';
import { Session } from './session.ts';

/** `dogear init` defines it at the top of the file. */
declare const DOGEAR: Settings;

function attach(pi: Pi, settings: Settings): void {
  const link = new Link(settings);
  const session = new Session(link);
  function on(name: string, handler: (event: JsonObject, context: PiContext) => unknown): void {
    pi.on(name, (event, context) => safely(async () => handler(event, context)));
  }

  on('session_start', ({ reason }) => {
    session.reason = reason;
  });
  // The transcript would show such a prompt as the user's.
  on('input', ({ source, text }) => {
    if (source === 'extension') pi.appendEntry(NOT_TYPED, checksumOf(asText(text)));
  });
  on('before_agent_start', (_event, context) => session.beforeTurn(context));
  // The hook reads the transcript while the model writes the summary.
  on('session_before_compact', (_event, context) => void link.send({ event: 'compacting' }, context));
  on('context', (event, context) => session.beforeRequest(event, context));
  on('session_shutdown', async ({ reason }, context) => {
    if (reason !== 'reload') await link.send({ event: 'end' }, context);
  });
  if (settings.features.includes('guard')) on('tool_call', (event, context) => session.beforeTool(event, context));
  if (settings.features.includes('finish')) on('agent_settled', (event, context) => session.afterTurn(event, context));
}

export default function dogear(pi: Pi): Promise<void> {
  return safely(async () => attach(pi, DOGEAR));
}

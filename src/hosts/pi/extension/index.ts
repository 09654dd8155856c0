// Runs inside pi. This folder is bundled into one file, which imports nothing but Node's own modules.
// A throw while it loads stops pi from starting, and a throw in `tool_call` blocks the tool.
import { checksumOf } from '../../../text/checksum.ts';
import { asText, type JsonObject } from '../../../text/json.ts';
import { type Settings, safely } from '../../shared/plugin/launcher.ts';
import { NOT_TYPED, OPENING } from '../messages.ts';
import type { Pi, PiContext } from './api.ts';
import { Link } from './link.ts';
import { Session } from './session.ts';

/** `dogear init` defines it at the top of the file. */
declare const DOGEAR: Settings;

/** pi waits for a handler even after Esc. It then neither runs the tool nor sends the request, so no answer is needed. */
function unlessAborted<T>(work: Promise<T>, { signal }: PiContext): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    if (signal?.aborted) giveUp();
    signal?.addEventListener('abort', giveUp);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', giveUp));
  });
}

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
  // pi tells only the agent's shell its session. The user's inherits this.
  on('user_bash', (_event, { sessionManager }) => {
    process.env.DOGEAR_PI_SESSION = sessionManager.getSessionId();
  });
  on('before_agent_start', async (_event, context) => {
    const content = await session.beforeTurn(context);
    // This goes before the prompt. A message that the handler returned would follow it, and seem to outrank it.
    if (content) pi.sendMessage({ customType: OPENING, content, display: false }, { triggerTurn: false });
  });
  // The hook reads the transcript while the model writes the summary.
  on('session_before_compact', (_event, context) => void link.send({ event: 'compacting' }, context));
  on('context', (event, context) => unlessAborted(session.beforeRequest(event, context), context));
  on('session_shutdown', async ({ reason }, context) => {
    delete process.env.DOGEAR_PI_SESSION;
    if (reason !== 'reload') await link.send({ event: 'end' }, context);
  });
  if (settings.features.includes('guard'))
    on('tool_call', (event, context) => unlessAborted(session.beforeTool(event, context), context));
  if (settings.features.includes('finish')) on('agent_settled', (event, context) => session.afterTurn(event, context));
}

export default function dogear(pi: Pi): Promise<void> {
  return safely(async () => attach(pi, DOGEAR));
}

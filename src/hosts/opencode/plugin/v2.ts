// Version 2 has hooks registered one by one. Each changes its event.
import { asObject, asObjects, asString, type JsonObject } from '../../../text/json.ts';
import { type Settings, safely } from '../../shared/plugin/launcher.ts';
import { type Client, Link } from './link.ts';
import { isAssistant } from './messages.ts';

type InSession = { sessionID: string };
type Request = InSession & { messages: { id?: string; role: string; content: JsonObject[] }[] };

export interface ContextV2 {
  session: {
    get(input: InSession): Promise<unknown>;
    /** The messages from the last completed compaction on. */
    context(input: InSession): Promise<unknown>;
    hook(name: 'context' | 'compaction', handler: (event: Request) => Promise<unknown>): Promise<unknown>;
  };
  tool: { hook(name: 'execute.before', handler: (event: InSession & JsonObject) => Promise<void>): Promise<unknown> };
  event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<{ type: string; data: InSession }> };
}

const TURN_END = /^session\.execution\.(?:succeeded|failed|interrupted)$/;

async function addText(link: Link, client: Client, { sessionID, messages }: Request): Promise<void> {
  const history = await client.history(sessionID, undefined);
  const compaction = history.findLast(({ type, status }) => type === 'compaction' && status === 'completed');
  const said = await link.textFor(sessionID, asString(compaction?.id), !history.some(isAssistant));
  if (!said) return;
  // The client puts no separator between text parts.
  const text = `\n\n${said}`;
  // The plugin may be installed for the user and for the project.
  if (messages.some(({ content }) => content.some((part) => part.text === text))) return;
  const target = messages.find(({ id, role }) => role === 'user' && (!compaction || id === compaction.id));
  if (target) return void target.content.push({ type: 'text', text });
  // A provider's own compaction leaves no message to add to, so a new message goes before the later ones.
  const later = messages.findIndex(({ id }) => history.some((message) => message.id === id && message !== compaction));
  messages.splice(later < 0 ? messages.length : later, 0, { role: 'user', content: [{ type: 'text', text }] });
}

async function watchTurns(context: ContextV2, link: Link, signal: AbortSignal): Promise<void> {
  for await (const { type, data } of context.event.subscribe({ signal })) {
    if (TURN_END.test(type)) void safely(() => link.turnEnded(data.sessionID));
  }
}

/** Returns what the client calls when it unloads the plugin. */
export async function setUpV2(context: ContextV2, settings: Settings): Promise<() => Promise<void>> {
  const client: Client = {
    session: async (sessionID) => asObject(await context.session.get({ sessionID })),
    history: async (sessionID) => asObjects(await context.session.context({ sessionID })),
  };
  const link = new Link(client, settings);
  const stop = new AbortController();
  await context.session.hook('context', (request) => safely(() => addText(link, client, request)));
  await context.session.hook('compaction', (request) => safely(() => link.beforeCompaction(request.sessionID)));
  await context.tool.hook('execute.before', async (call) => {
    const refusal = await safely(() =>
      link.beforeTool(call.sessionID, { tool: call.tool, callId: call.id, input: call.input }),
    );
    if (refusal) throw new Error(refusal);
  });
  // Without these events, a turn is stored with the next compaction.
  watchTurns(context, link, stop.signal).catch(() => {});
  return async () => {
    await safely(() => link.close());
    stop.abort();
  };
}

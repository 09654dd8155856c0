// Version 1 takes hooks by name. Each changes its second argument.
import { asObject, asObjects, asString, type JsonObject } from '../../../text/json.ts';
import { type Settings, safely } from '../../shared/plugin/launcher.ts';
import { type Client, Link } from './link.ts';
import { createdAt, infoOf, isAgentsStep } from './messages.ts';

type Reply = Promise<{ data?: unknown }>;
type Message = { info: JsonObject; parts: JsonObject[] };
type InSession = { sessionID: string };

export interface ContextV1 {
  client: {
    session: {
      get(options: { path: { id: string } }): Reply;
      messages(options: { path: { id: string }; query?: { limit: number } }): Reply;
    };
    tui: { showToast(options: { body: { message: string; variant: 'info' } }): Reply };
  };
}

/** Most turns are shorter than this many messages, which spares loading a whole session after each. */
const RECENT = 60;
const PART_ID = 'prt_dogear';

function clientOf({ client }: ContextV1): Client {
  return {
    session: async (id) => asObject((await client.session.get({ path: { id } })).data),
    async history(id, since) {
      const recent = asObjects((await client.session.messages({ path: { id }, query: { limit: RECENT } })).data);
      if (recent.length < RECENT || recent.some((message) => infoOf(message).id === since)) return recent;
      return asObjects((await client.session.messages({ path: { id } })).data);
    },
    notify: (message) => client.tui.showToast({ body: { message, variant: 'info' } }),
  };
}

async function addText(link: Link, sessionID: string, messages: Message[]): Promise<void> {
  // The tail that a compaction keeps comes after its summary, and can hold an older one.
  const [summary] = messages
    .filter(({ info }) => info.summary === true && info.finish && !info.error)
    .sort((a, b) => createdAt(b) - createdAt(a));
  const target = summary ? messages.find(({ info }) => info.id === summary.info.parentID) : messages[0];
  const text = await link.textFor(sessionID, asString(summary?.info.id), !messages.some(isAgentsStep));
  // The plugin may be installed for the user and for the project.
  if (!text || !target || target.parts.some((part) => part.id === PART_ID)) return;
  target.parts.push({ id: PART_ID, sessionID, messageID: target.info.id, type: 'text', text, synthetic: true });
}

export function hooksForV1(context: ContextV1, settings: Settings): object {
  const link = new Link(clientOf(context), settings);
  // The summariser's request passes the same hooks as the agent's, straight after the one that announces it.
  const summarising = new Set<string>();
  return {
    'experimental.session.compacting': (input: InSession) => safely(async () => summarising.add(input.sessionID)),
    'experimental.chat.system.transform': (input: InSession) => safely(async () => summarising.delete(input.sessionID)),
    'experimental.chat.messages.transform': (_input: unknown, output: { messages: Message[] }) =>
      safely(async () => {
        const id = asString(output.messages[0]?.info.sessionID);
        if (id && !summarising.delete(id)) await addText(link, id, output.messages);
      }),
    'shell.env': (input: Partial<InSession>, output: { env: Record<string, string> }) =>
      safely(async () => {
        if (input.sessionID)
          output.env[`${settings.host.toUpperCase()}_SESSION_ID`] = (await link.identify(input.sessionID)).sessionId;
      }),
    async 'tool.execute.before'(input: InSession & JsonObject, output: JsonObject): Promise<void> {
      const refusal = await safely(() =>
        link.beforeTool(input.sessionID, { tool: input.tool, callId: input.callID, input: output.args }),
      );
      if (refusal) throw new Error(refusal);
    },
    event: (input: { event: { type: string; properties: InSession } }) =>
      safely(async () => input.event.type === 'session.idle' && link.turnEnded(input.event.properties.sessionID)),
    dispose: () => safely(() => link.close()),
  };
}

// One scripted model on loopback for every client. A wire format has:
//   serves(url)                     whether a request is for its API
//   kindOf(body, headers)           'agent', 'summary' (a compaction) or 'aside' (titles and the like)
//   summary(text)                   the text in the form that its clients accept as a summary
//   encode(reply, { id, url, body })  a JSON value, or a list of server-sent events
// A reply is { text } or { call: { name, input } }, with the `tokens` that it reports as used, or an { error }.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { chatCompletions } from './chat-completions.ts';
import { generateContent } from './generate-content.ts';
import { messages } from './messages.ts';
import { responses } from './responses.ts';

const WIRES = [messages, responses, chatCompletions, generateContent];

/** It names nothing from the story, so whatever a later request knows did not come from the summary. */
export const SUMMARY = 'Scripted summary of the work so far';

function eventText(event) {
  const name = event.type ? `event: ${event.type}\n` : '';
  return `${name}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
}

/** Every string in a request, which is all that the model could read in it. */
function textOf(value) {
  if (typeof value === 'string') return value;
  return typeof value === 'object' && value ? Object.values(value).map(textOf).join('\n') : '';
}

export async function startModel() {
  const script = [];
  const requests = [];
  const summariser = { replyWith: (wrap) => ({ text: wrap(SUMMARY) }) };

  function replyTo(kind, wire) {
    if (kind === 'summary') return summariser.replyWith(wire.summary);
    return (kind === 'agent' && script.shift()) || { text: 'Nothing more.' };
  }

  async function serve(request, response) {
    const { url, method, headers } = request;
    const wire = method === 'POST' && url.startsWith('/') && WIRES.find(({ serves }) => serves(url));
    if (!wire) return response.writeHead(404).end();
    const body = await json(request);
    const kind = wire.kindOf(body, headers);
    const id = requests.push({ kind, text: textOf(body) });
    const reply = replyTo(kind, wire);
    if (reply.error) return response.writeHead(400).end(JSON.stringify({ error: { message: reply.error } }));
    const answer = wire.encode({ tokens: 2000, ...reply }, { id, url, body });
    const streams = Array.isArray(answer);
    response.writeHead(200, { 'content-type': streams ? 'text/event-stream' : 'application/json' });
    response.end(streams ? answer.map(eventText).join('') : JSON.stringify(answer));
  }

  const server = createServer(
    (request, response) => void serve(request, response).catch((error) => response.destroy(error)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Replies that the agent's next requests will get, in order. */
    script,
    /** Its `replyWith` answers a request for a summary, given the function that puts a text in the client's form. */
    summariser,
    agentRequests: () => requests.filter(({ kind }) => kind === 'agent').map(({ text }) => text),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

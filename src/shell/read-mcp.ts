import { asNumber, asObject, asString, type JsonObject, parseJson } from '../text/json.ts';
import { mcpIdentity } from './actions/mcp-identity.ts';
import type { Action, ActionKind, CallResult } from './effects.ts';
import { wordSet } from './syntax/arguments.ts';

const WRITES = wordSet(`create update merge send post add delete remove publish deploy close reopen reply comment submit
  push apply upload archive assign transition edit write save insert upsert cancel approve invite schedule trigger move
  rename append patch put set fork refund`);
const READS = wordSet(
  'get list search read find fetch query view show describe check lookup download preview validate',
);
// Servers and tools that drive something on this machine: a browser, an editor, a simulator, the agent's own notes.
const LOCAL = wordSet(`browser playwright puppeteer chrome devtools selenium preview computer desktop ide vscode
  jetbrains xcode xcodebuildmcp simulator serena lsp filesystem fs memory mem thinking session pencil blender unity godot
  tab tabs symbol breakpoint clipboard todo todos jupyter nvim`);

/** The first row that shares a word with the tool's name decides. */
const KINDS: [ActionKind, ReadonlySet<string>][] = [
  ['comment', wordSet('comment comments reply review note message email mail')],
  ['merge', wordSet('merge')],
  ['pull request', wordSet('pull pr mr')],
  ['issue', wordSet('issue issues ticket story bug')],
  ['release', wordSet('release')],
  ['migration', wordSet('migration')],
  ['deploy', wordSet('deploy deployment')],
  ['publish', wordSet('publish')],
  ['push', wordSet('push')],
  ['commit', wordSet('commit')],
];
const SCANNED = 100_000;

/** A call that changed something outside this machine, going by the tool's name. */
export function readMcpCall(
  call: { server: string; tool: string; input: JsonObject },
  result: CallResult | undefined,
): Action[] {
  const { server, tool, input } = call;
  // GitLab's "merge request" is a noun.
  const words = wordsOf(tool).join(' ').replace('merge request', 'mr').split(' ');
  const verb = words.find((word) => WRITES.has(word) || READS.has(word));
  const isLocal = [...wordsOf(server), ...words].some((word) => LOCAL.has(word));
  if (!verb || READS.has(verb) || isLocal || input.dry_run === true || input.dryRun === true) return [];

  const output = result?.output.slice(0, SCANNED).trim() ?? '';
  const reply = asObject(parseJson(output));
  const problem = problemOf(reply, output);
  const ended = result !== undefined && !result.cutShort;
  const failed = ended && (Boolean(result.exitCode) || problem !== undefined);
  const kind = KINDS.find(([, nouns]) => words.some((word) => nouns.has(word)))?.[0] ?? 'request';
  const action: Action = {
    action: kind,
    identity: mcpIdentity(kind, verb, call),
    command: `${server} ${tool}`,
    outcome: failed ? 'failed' : ended ? 'ok' : 'unknown',
    receipt:
      (failed ? undefined : receiptOf(reply, output)) ??
      numberOf(input) ??
      textOf(input, 'issueIdOrKey', 'issue_key', 'issueId', 'id'),
    title: textOf(input, 'title', 'summary', 'subject', 'name'),
    detail: failed ? (problem ?? output.split('\n', 1)[0]) : undefined,
  };
  return [action];
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
}

function textOf(object: JsonObject, ...keys: string[]): string | undefined {
  return keys.map((key) => asString(object[key])).find(Boolean);
}

function numberOf(object: JsonObject): string | undefined {
  const keys = ['number', 'iid', 'pullNumber', 'pull_number', 'issue_number', 'merge_request_iid'];
  const number = keys.map((key) => asNumber(object[key])).find(Boolean);
  return number ? `#${number}` : undefined;
}

/** Many servers report a failure in an ordinary reply. */
function problemOf(reply: JsonObject, output: string): string | undefined {
  const flagged = Boolean(reply.error) || reply.ok === false || reply.success === false;
  if (flagged) return textOf(reply, 'error', 'message') ?? textOf(asObject(reply.error), 'message') ?? 'error';
  return /^(?:(?:mcp )?error\b|failed to ).*/i.exec(output)?.[0];
}

function receiptOf(reply: JsonObject, output: string): string | undefined {
  const url =
    textOf(reply, 'html_url', 'web_url', 'url', 'permalink') ??
    /^[^{[]{0,200}?(https?:\/\/[^\s"')]+)/.exec(output)?.[1];
  const number = /\/(?:pull|issues|merge_requests)\/(\d+)/.exec(url ?? '')?.[1];
  return textOf(reply, 'identifier', 'key') ?? numberOf(reply) ?? (number ? `#${number}` : url);
}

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

/** Verbs that a server's name may end with, as in `team_search`. */
const NOUN_LIKE = wordSet('search query lookup');
/** Verbs that cannot be the object of a search, as `post` and `merge` can. */
const PLAIN_WRITES = wordSet('create add update edit delete remove send submit insert upsert');

export interface McpName {
  server: string;
  tool: string;
}

export interface McpCall extends McpName {
  input: JsonObject;
  /**
   * The name split at each later separator. OpenCode 1 and the hooks of Copilot CLI join server and tool with a
   * character that both may hold.
   */
  otherSplits?: McpName[];
}

/**
 * The split to put on record: the first whose tool starts with a verb and its object, as `release_notes` and
 * `create_issue`. Failing that, the one with the shortest server.
 */
export function likeliestSplit({ server, tool, otherSplits = [] }: McpCall): McpName {
  const words = wordsOf(tool);
  const better = otherSplits.find((split) => {
    const own = wordsOf(split.tool);
    const moved = words.slice(0, -own.length);
    // The words that move to the server must not be those that tell what the call did.
    const isSpare = (word: string): boolean => NOUN_LIKE.has(word) || !(isVerb(word) || kindOf([word]));
    return own.length > 1 && PLAIN_WRITES.has(own[0] ?? '') && moved.every(isSpare);
  });
  return better ?? { server, tool };
}

/** A call that changed something outside this machine, going by the tool's name: one action for each split that says so. */
export function readMcpCall(call: McpCall, result: CallResult | undefined): Action[] {
  const { input, otherSplits = [] } = call;
  const others = otherSplits.flatMap((split) => {
    // `github_get` and `issue_comment` would make a read pass for a comment. Such a split counts only where the
    // identity holds the server's name, so that it can match nothing but an action of a server with that very name.
    const takesVerb = wordsOf(split.server.slice(call.server.length)).some(
      (word) => isVerb(word) && !NOUN_LIKE.has(word),
    );
    return actionsOf({ ...split, input }, result).filter(
      ({ identity }) => !takesVerb || identity?.scope?.startsWith(split.server),
    );
  });
  return [...actionsOf(call, result), ...others];
}

function isVerb(word: string): boolean {
  return WRITES.has(word) || READS.has(word);
}

function kindOf(words: string[]): ActionKind | undefined {
  return KINDS.find(([, nouns]) => words.some((word) => nouns.has(word)))?.[0];
}

function actionsOf(call: McpCall, result: CallResult | undefined): Action[] {
  const { server, tool, input } = call;
  // GitLab's "merge request" is a noun.
  const words = wordsOf(tool).join(' ').replace('merge request', 'mr').split(' ');
  const verb = words.find(isVerb);
  const isLocal = [...wordsOf(server), ...words].some((word) => LOCAL.has(word));
  if (!verb || READS.has(verb) || isLocal || input.dry_run === true || input.dryRun === true) return [];

  const output = result?.output.slice(0, SCANNED).trim() ?? '';
  const reply = asObject(parseJson(output));
  const problem = problemOf(reply, output);
  const ended = result !== undefined && !result.cutShort;
  const failed = ended && (Boolean(result.exitCode) || problem !== undefined);
  const kind = kindOf(words) ?? 'request';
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

import type { JsonObject } from '../text/json.ts';
import { wordSet } from '../text/word-set.ts';
import { mcpIdentity } from './actions/mcp-identity.ts';
import { isDryRun, numberOf, readReply, textOf } from './actions/mcp-reply.ts';
import { sqlWriteIn } from './actions/sql.ts';
import { QUEUED_VERB, verbAmong } from './actions/verbs.ts';
import type { Action, ActionKind, CallResult } from './effects.ts';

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
const PARTS = wordSet('label labels assignee assignees reviewer reviewers link attachment watcher worklog');
const ONLY_LOOKS = wordSet('explain analyze validate search docs format');
const RUNS_SQL = wordSet('sql query execute exec statement');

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
  const isLocal = [...wordsOf(server), ...words].some((word) => LOCAL.has(word));
  const intent = isLocal || isDryRun(input) ? undefined : (sqlIntent(call, words) ?? namedIntent(call, words));
  if (!intent) return [];

  const reply = readReply(result?.output ?? '');
  const ended = result !== undefined && !result.cutShort;
  const failed = ended && (Boolean(result.exitCode) || reply.problem !== undefined);
  if (reply.changedNothing && !failed) return [];
  const succeeded = ended && !failed && (result.exitCode === 0 || reply.receipt !== undefined);
  const asksOnly = words.includes('auto') || input.merge_when_pipeline_succeeds === true || input.auto_merge === true;
  const isQueued = intent.action === 'merge' && (asksOnly || reply.queued);
  const owned = [textOf(input, 'owner'), textOf(input, 'repo')].filter(Boolean).join('/');
  const action: Action = {
    ...intent,
    outcome: failed ? 'failed' : succeeded && !isQueued ? 'ok' : 'unknown',
    ...(isQueued && succeeded && { action: 'pull request', verb: QUEUED_VERB }),
    receipt:
      (failed ? undefined : reply.receipt) ??
      numberOf(input) ??
      textOf(input, 'issueIdOrKey', 'issue_key', 'issueId', 'id'),
    title: textOf(input, 'title', 'summary', 'subject', 'name'),
    repository: owned || (textOf(input, 'repository_full_name', 'repo_full_name', 'repository') ?? reply.repository),
    detail: failed ? (reply.problem ?? result.output.trim().split('\n', 1)[0]) : undefined,
  };
  return [action];
}

/** What a call set out to do. */
type Intent = Pick<Action, 'action' | 'command' | 'verb' | 'identity'>;

/** One tool runs both reads and writes, so only the statement tells. */
function sqlIntent({ server, tool, input }: McpCall, words: string[]): Intent | undefined {
  const runsSql = words.some((word) => RUNS_SQL.has(word)) && !words.some((word) => ONLY_LOOKS.has(word));
  const write = runsSql ? sqlWriteIn(textOf(input, 'sql', 'query', 'statement') ?? '') : undefined;
  return write && { action: write.kind, command: `${server} ${tool} ${write.command}` };
}

function namedIntent(call: McpCall, words: string[]): Intent | undefined {
  const { server, tool, input } = call;
  const named = words.find(isVerb);
  if (!named || READS.has(named)) return undefined;
  const kind = kindOf(words) ?? 'request';
  // Some tools create or update, as their `method` says, or as they are given an id or not.
  const updates = /^(?:save|upsert)$/.test(named) && 'id' in input;
  const act = textOf(input, 'method')?.split('_', 1)[0] ?? (updates ? 'update' : named);
  // `add_issue_labels` makes no issue, and `remove_issue_label` deletes none.
  const altersPart = (kind === 'issue' || kind === 'pull request') && words.some((word) => PARTS.has(word));
  return {
    action: words.includes('disable') ? 'request' : kind,
    command: `${server} ${tool}`,
    verb: altersPart ? 'edited' : verbAmong([act], textOf(input, 'state', 'state_event')),
    identity: mcpIdentity(kind, named, call),
  };
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
}

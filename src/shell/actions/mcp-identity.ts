import { asNumber, asString, type JsonObject } from '../../text/json.ts';
import { wordSet } from '../../text/word-set.ts';
import type { ActionKind, Identity } from '../effects.ts';
import { repositoryName, titleName } from './identity.ts';

const MAKES = wordSet('create add post send reply comment submit publish');
const TARGETS = `issue_number issueNumber pull_number pullNumber number merge_request_iid issue_iid issueIdOrKey issue_key issueId
  page_id thread_ts channel_id channel to`;
const PARTS = 'commentId comment_id discussion_id parentId path line subject';
const TRACKERS = 'project_id projectId project_key projectKey project teamId team';

/** As `identityOf`, from the argument names that the common servers use. */
export function mcpIdentity(
  kind: ActionKind,
  verb: string,
  { server, tool, input }: { server: string; tool: string; input: JsonObject },
): Identity | undefined {
  // Some tools create or update, as their `method` says.
  if (!MAKES.has(asString(input.method) ?? verb)) return undefined;
  const all = (keys: string): string[] =>
    [...wordSet(keys)].flatMap((key) => asString(input[key]) || asNumber(input[key])?.toString() || []);
  const repository = all('owner repo').join('/');
  const scope = repository ? repositoryName(repository) : [server, ...all(TRACKERS)].join(' ');
  const title = titleName(all('title summary name')[0]);
  const names: Partial<Record<ActionKind, string | undefined>> = {
    'pull request': all('head source_branch sourceBranch')[0]?.replace(/^.*:/, ''),
    issue: title,
    release: all('tag_name tagName tag version')[0],
    comment: all(TARGETS).length ? [...all(TARGETS), ...all(PARTS)].join(' ') : undefined,
    request: title,
  };
  const name = names[kind];
  const isPlain = kind !== 'request' && !/review/i.test(tool);
  return name ? { act: isPlain ? kind : tool, name, scope } : undefined;
}

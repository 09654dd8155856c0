import { expect, test } from 'vitest';
import { mcpSplits } from '../../src/hosts/shared/tools.ts';
import { likeliestSplit, readMcpCall } from '../../src/shell/read-mcp.ts';

const call = (server, tool, result?, input = {}) => readMcpCall({ server, tool, input }, result);

test.each([
  ['github', 'create_pull_request', 'pull request'],
  ['github', 'merge_pull_request', 'merge'],
  ['gitlab', 'create_merge_request', 'pull request'],
  ['github', 'add_issue_comment', 'comment'],
  ['atlassian', 'createJiraIssue', 'issue'],
  ['slack', 'slack_post_message', 'comment'],
  ['supabase', 'apply_migration', 'migration'],
  ['notion', 'notion-update-page', 'request'],
  ['gitlab', 'get_merge_request', undefined],
  ['github', 'list_comments', undefined],
  ['playwright', 'browser_file_upload', undefined],
  ['serena', 'insert_after_symbol', undefined],
])('%s %s is %s', (server, tool, kind) => {
  expect(call(server, tool)[0]?.action).toBe(kind);
});

test('the receipt comes from the reply, or else from the input', () => {
  const output = '{"url":"https://github.com/o/r/pull/212"}';
  expect(call('github', 'create_pull_request', { output }, { title: 'Tax' })).toMatchObject([
    { outcome: 'ok', receipt: '#212', title: 'Tax' },
  ]);
  expect(call('github', 'merge_pull_request', undefined, { pullNumber: 7 })).toMatchObject([
    { outcome: 'unknown', receipt: '#7' },
  ]);
});

test.each([
  [{ output: 'no', exitCode: 1 }, 'failed'],
  [{ output: '{"ok":false,"error":"channel_not_found"}', exitCode: 0 }, 'failed'],
  [{ output: '', cutShort: true }, 'unknown'],
])('%j is %s', (result, outcome) => {
  expect(call('slack', 'send_message', result)[0].outcome).toBe(outcome);
});

test.each([
  ['github_create_issue', 'github'],
  ['team_search_create_issue', 'team_search'],
  ['release_notes_create_issue', 'release_notes'],
  ['github_issue_write', 'github'],
  ['github_issue_add_label', 'github'],
  ['jira_get_create_metadata', 'jira'],
  ['gitlab_search_merge_requests', 'gitlab'],
])('the likeliest server of %s is %s', (name, server) => {
  const [first, ...otherSplits] = mcpSplits(name, '_');
  expect(likeliestSplit({ ...first, otherSplits, input: {} }).server).toBe(server);
});

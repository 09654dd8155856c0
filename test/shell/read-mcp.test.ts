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

const answer = (output) => ({ output, exitCode: 0 });

test.each([
  ['{"errors":[{"message":"No such team"}]}', 'No such team'],
  ['{"errorMessages":[],"errors":{"summary":"too long"}}', 'too long'],
  ['Done.\n{"result":{"error":{"code":7,"message":"Quota"}}}', 'Quota'],
  ['{\n  "status": 422,\n  "message": "Bad label"\n}', 'Bad label'],
  ['403 Forbidden', '403 Forbidden'],
  ['Request failed with status 500', 'Request failed with status 500'],
  ['{"errors":[],"error":null,"title":"Error: tax failed","number":4}', undefined],
  ['Created "Login failed: no token"', undefined],
])('the problem in %j is %s', (output, detail) => {
  expect(call('tracker', 'create_issue', answer(output))).toMatchObject([
    { outcome: detail ? 'failed' : 'ok', detail },
  ]);
});

test.each([
  'Done.\n{"url":"https://github.com/o/r/issues/4"}',
  'Done.\n{\n  "issue": { "number": 4, "html_url": "https://github.com/o/r/issues/4" }\n}',
  '{\n  "id": 9\n}\n{"url":"https://github.com/o/r/issues/4"}',
])('the number and repository are found in %j', (output) => {
  expect(call('github', 'create_issue', answer(output))).toMatchObject([{ receipt: '#4', repository: 'o/r' }]);
});

test.each([
  ['issue_write', { method: 'create', state: 'open' }, undefined, 'ok'],
  ['issue_write', { method: 'update', state: 'closed' }, 'closed', 'ok'],
  ['update_pull_request', { title: 'Tax' }, 'edited', 'ok'],
  ['save_issue', { id: 'SHOP-4' }, 'edited', 'ok'],
  ['remove_issue_label', {}, 'edited', 'ok'],
  ['delete_comment', {}, 'deleted', 'ok'],
  ['enable_pr_auto_merge', {}, 'queued for merging', 'unknown'],
])('%s with %j has the verb %s', (tool, input, verb, outcome) => {
  expect(call('github', tool, answer('{}'), input)).toMatchObject([{ verb, outcome }]);
});

test('an answer with neither a status nor a receipt proves nothing', () => {
  expect(call('slack', 'send_message', { output: 'Bitte anmelden' })[0].outcome).toBe('unknown');
});

test.each([
  ['-- tax\nALTER TABLE carts ADD tax int', 'migration', 'db query ALTER TABLE carts'],
  ["begin; update users set password = 'a;b'; commit", 'request', 'db query update users'],
  ['with old as (select 1) delete from carts', 'request', 'db query delete from carts'],
  ['begin; delete from carts; rollback;', undefined, undefined],
  ["select '; drop table carts' for update", undefined, undefined],
])('the SQL %j is %s', (sql, action, command) => {
  expect(call('db', 'query', answer('[]'), { sql })).toMatchObject(action ? [{ action, command }] : []);
});

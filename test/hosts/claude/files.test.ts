import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { throwawayEnv } from '../../../scripts/throwaway-env.mjs';
import { hooks } from '../../../src/hosts/claude/hooks.ts';
import { transcripts } from '../../../src/hosts/claude/transcripts.ts';
import { claudeSession } from '../../support/claude-session.ts';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'dogear-'));
});
afterEach(() => rmSync(home, { recursive: true }));

function save(name, content) {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, String(content));
  return path;
}

describe('transcripts', () => {
  const session = (sessionId, folder) => claudeSession({ sessionId, folder }).prompt('Go.');
  const found = (env, roots) =>
    transcripts.find(env, roots).flatMap((path) => transcripts.identify(path)?.sessionId ?? []);

  test('finds main sessions, by project when asked, in the configured folder', () => {
    save('.claude/projects/-dev-my-shop/a.jsonl', session('a', '/dev/my shop'));
    save('.claude/projects/-dev-my-shop/agent-1.jsonl', claudeSession({ agentId: '1' }).prompt('Go.'));
    save('.claude/projects/-dev-my-shop/empty.jsonl', '');
    save('.claude/projects/-dev-my-shop-api/b.jsonl', session('b', '/dev/my shop/api'));
    save('.claude/projects/D--blog/c.jsonl', session('c', 'D:\\blog'));
    save('other/projects/-dev/d.jsonl', session('d', '/dev'));
    expect(found(throwawayEnv(home))).toEqual(['a', 'b', 'c']);
    expect(found(throwawayEnv(home), ['/dev/my shop'])).toEqual(['a', 'b']);
    expect(transcripts.find(throwawayEnv(home), ['D:/blog']).map(transcripts.identify)).toMatchObject([
      { folder: 'D:/blog' },
    ]);
    expect(found({ ...throwawayEnv(home), CLAUDE_CONFIG_DIR: join(home, 'other') })).toEqual(['d']);
    expect(found(throwawayEnv(join(home, 'nobody')))).toEqual([]);
  });

  test('sees past a byte-order mark, bookkeeping and a very long first prompt', () => {
    const long = claudeSession({ sessionId: 'a' }).prompt('x'.repeat(1 << 20));
    save('.claude/projects/p/a.jsonl', `${'{"type":"file-history-snapshot"}\n'.repeat(500)}${long}`);
    save('.claude/projects/p/b.jsonl', `\ufeff${session('b', '/dev')}`);
    expect(found(throwawayEnv(home))).toEqual(['a', 'b']);
  });

  test("names a copied session by its file, and does not claim another host's", () => {
    const id = '0a0a0a0a-0000-4000-8000-000000000002';
    const path = save(`${id}.jsonl`, session('earlier', '/dev'));
    expect(transcripts.identify(path)?.sessionId).toBe(id);
    expect(transcripts.identify(save('other.jsonl', '{"sessionId":"a","projectHash":"b"}\n'))).toBeUndefined();
  });

  test("lists subagents' files without the client's side jobs", () => {
    for (const name of [
      'agent-a1.jsonl',
      'agent-a1.meta.json',
      'agent-acompact-2.jsonl',
      'workflows/w/agent-a3.jsonl',
    ]) {
      save(`s/subagents/${name}`, '');
    }
    expect(transcripts.sources(join(home, 's.jsonl')).map(({ agentId }) => agentId)).toEqual([undefined, 'a1', 'a3']);
  });

  test('finds subagents that are filed under another work tree of the project', () => {
    save('-shop/s/subagents/agent-a1.jsonl', '');
    save('-shop--claude-worktrees-tax/s/subagents/agent-a2.jsonl', '');
    save('-shop--claude-worktrees-tax/other/subagents/agent-a3.jsonl', '');
    for (const folder of ['-shop', '-shop--claude-worktrees-cart']) {
      const sources = transcripts.sources(join(home, folder, 's.jsonl'));
      expect(sources.map(({ agentId }) => agentId)).toEqual([undefined, 'a1', 'a2']);
    }
  });

  test("finds a session's subagents among those that older releases keep beside it", () => {
    const subagent = (sessionId, agentId) =>
      save(`agent-${agentId}.jsonl`, claudeSession({ sessionId, agentId }).prompt('Go.'));
    const own = subagent('s', 'a1');
    subagent('other', 'a2');
    subagent('s', 'acompact-3');
    const path = save('s.jsonl', session('s'));
    expect(transcripts.sources(path)).toEqual([{ path }, { path: own, agentId: 'a1' }]);
  });

  test('skips copies of requests and never a message that quotes one', () => {
    const line = '{"type":"api-request-blob","message":{}}';
    expect(transcripts.skips(line)).toBe(true);
    expect(transcripts.skips(String(claudeSession().prompt(line)))).toBe(false);
  });
});

describe('hooks', () => {
  const compact = {
    session_id: 's',
    transcript_path: '/none/s.jsonl',
    cwd: '/dev/a',
    hook_event_name: 'SessionStart',
    source: 'compact',
  };

  test.each([
    [
      {},
      { moment: 'afterCompaction', compactionWritten: false, sessionId: 's', folder: '/dev/a', startFolder: '/dev' },
    ],
    [{ source: 'clear' }, { moment: 'start', cause: 'new' }],
    [{ source: 'fork' }, { moment: 'start', cause: 'fork' }],
    [
      { hook_event_name: 'PreCompact', agent_id: 'a1' },
      { moment: 'beforeCompaction', agentId: 'a1' },
    ],
  ])('decodes %j, whatever variables were inherited', (fields, call) => {
    expect(hooks.decode({ ...compact, ...fields }, { CLAUDE_PROJECT_DIR: '/dev', COPILOT_CLI: '1' })).toMatchObject(
      call,
    );
  });

  test.each([
    { hook_event_name: 'Notification' },
    { session_id: 7 },
    { cursor_version: '2.0' },
    { timestamp: '2026-03-02T10:00:00Z' },
    { transcript_path: '/sessions/rollout-2026-03-02-s.jsonl' },
    { transcript_path: null },
    { transcript_path: undefined },
  ])('is silent for %o from another client', (fields) => {
    expect(hooks.decode({ ...compact, ...fields }, { COPILOT_CLI: '1' })).toBeUndefined();
  });

  test("keeps the parent's brief from a subagent that an older release does not name", () => {
    const decode = (session) => hooks.decode({ ...compact, transcript_path: save('s.jsonl', session) }, {});
    const [older, newer] = ['2.1.150', '2.1.358'].map((version) => claudeSession({ version }).prompt('Go.'));
    const id = older.call('Agent', {});
    newer.call('Agent', {});
    expect(decode(older)).toBeUndefined();
    expect(decode(newer)).toBeDefined();
    const progress = { type: 'progress', data: { type: 'agent_progress', prompt: 'x'.repeat(300_000) } };
    expect(decode(older.add(progress).add(progress))).toBeUndefined();
    expect(decode(older.result(id, 'Done.'))).toBeDefined();
  });

  test('prints nothing before a compaction, and context with a notice after it', () => {
    const answer = { forAgent: 'Brief', notice: 'Line' };
    expect(hooks.encode({ moment: 'beforeCompaction' }, answer)).toBe('');
    expect(hooks.encode({ moment: 'start' }, {})).toBe('');
    expect(JSON.parse(hooks.encode({ moment: 'afterCompaction' }, answer))).toEqual({
      hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: 'Brief' },
      systemMessage: 'Line',
    });
  });
});

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { repository } from './support.ts';

const lines = (...entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');

/** Each host's variables, and its prompt history once the user has typed `line` with `!`. */
const HOSTS = [
  {
    name: 'Claude Code',
    env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'own' },
    path: '.claude/history.jsonl',
    history: (line) => lines({ display: `!${line}`, sessionId: 'own' }, { display: 'Go on', sessionId: 'other' }),
  },
  {
    name: 'Codex',
    env: { CODEX_THREAD_ID: 'own' },
    path: '.codex/history.jsonl',
    history: (line) => lines({ session_id: 'own', text: `!${line}` }, { session_id: 'other', text: 'Go on' }),
  },
  {
    name: 'Copilot CLI',
    env: { COPILOT_CLI: '1' },
    path: '.copilot/command-history-state.json',
    history: (line) => ({ commandHistory: [`!${line}`, 'Go on'] }),
  },
  {
    name: 'Qwen Code',
    env: { QWEN_CODE: '1' },
    path: '.qwen/tmp/5f3a/shell_history',
    history: (line) => JSON.stringify(['ls', line], null, 2),
  },
  {
    name: 'Gemini CLI',
    env: { GEMINI_CLI: '1' },
    path: '.gemini/tmp/shop/shell_history',
    history: (line) => `ls\n${line}`,
  },
  {
    name: 'Kilo',
    env: { KILO: '1', OPENCODE: '1' },
    path: '.local/state/kilo/prompt-history.jsonl',
    history: (input) => lines({ input, mode: 'shell' }),
  },
  {
    name: 'OpenCode',
    env: { OPENCODE: '1' },
    path: '.local/state/opencode/prompt-history.jsonl',
    history: (input) => lines({ input: 'Go on', mode: 'normal' }, { input, mode: 'shell' }),
  },
];

describe.each(HOSTS)('$name', ({ env, path, history }) => {
  test("the pin that the user typed is theirs and the project's, and the agent's next one is not", () => {
    const box = repository();
    box.write(join(box.home, path), history('cd . && dogear pin "Amounts are in cents"'));
    box.run(['pin', 'Amounts are in cents'], { env });
    box.run(['pin', '--project', 'Not a timeout'], { env });
    const [typed, added] = box.json(['pin']);
    expect([typed.by, typed.session ?? undefined, added.by]).toEqual(['user', undefined, 'agent']);
  });
});

test("a command that the user only asks for in a prompt is the agent's", () => {
  const box = repository();
  const [{ env, path }] = HOSTS;
  box.write(join(box.home, path), lines({ display: 'dogear pin --project Cents', sessionId: 'own' }));
  box.run(['pin', '--project', 'Cents'], { env });
  expect(box.json(['pin'])[0].by).toBe('agent');
});

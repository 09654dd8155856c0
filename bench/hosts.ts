// Each host's sessions on the disk, and its hooks by the commands that `dogear init` installed.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeSession } from '../test/support/claude-session.ts';
import { codexSession } from '../test/support/codex-session.ts';
import { copilotSession } from '../test/support/copilot-session.ts';
import { geminiSession } from '../test/support/gemini-session.ts';
import { opencodeSession } from '../test/support/opencode-session.ts';
import { piSession } from '../test/support/pi-session.ts';
import { qwenSession } from '../test/support/qwen-session.ts';
import { seeded, summaryOf } from './inputs.ts';
import { runOnce } from './measure.ts';

const SUMMARY = summaryOf(seeded(0));

let count = 0;

function optionsFor(box, start = Date.now() - 30 * 86_400_000) {
  const sessionId = `${(++count).toString(16).padStart(8, '0')}-0000-7000-8000-${String(count).padStart(12, '0')}`;
  return { sessionId, folder: box.project, start };
}

/** Takes what a builder has made since the last call, and lets go of it. */
function drainer(items: unknown[]): () => unknown[] {
  let taken = 0;
  return () => {
    const fresh = items.slice(taken);
    items.fill(undefined, taken);
    taken = items.length;
    return fresh;
  };
}

/** `flush` writes what is new, and gives its size in bytes. */
function expandHome(box, session, path: string) {
  const [transcript, drain] = [box.write(join(box.home, path), ''), drainer(session.records)];
  const flush = () => {
    const text = drain()
      .map((record) => `${JSON.stringify(record)}\n`)
      .join('');
    appendFileSync(transcript, text);
    return text.length;
  };
  return { session, transcript, flush };
}

function installed(box, file: string, event: string): string {
  const [entry] = JSON.parse(box.read(join(box.home, file))).hooks[event] ?? [];
  return (entry?.hooks?.[0] ?? entry)?.command;
}

function snakeCaseHooks(box, file: string, { session, transcript }) {
  const hook = (hook_event_name, fields) => ({
    command: installed(box, file, hook_event_name),
    input: () =>
      JSON.stringify({
        session_id: session.sessionId,
        transcript_path: transcript,
        cwd: box.project,
        hook_event_name,
        ...fields(),
      }),
  });
  const tool = () => ({ tool_name: 'Bash', tool_input: { command: 'rg -n refund src' }, tool_use_id: 'call' });
  return {
    hook,
    start: hook('SessionStart', () => ({ source: 'startup' })),
    before: hook('PreCompact', () => ({ trigger: 'auto' })),
    after: hook('SessionStart', () => ({ source: 'compact' })),
    end: hook('SessionEnd', () => ({ reason: 'other' })),
    guard: hook('PreToolUse', tool),
    finish: hook('Stop', () => ({})),
  };
}

export const HOSTS = {
  claude(box, start = undefined) {
    const session = claudeSession(optionsFor(box, start));
    const files = expandHome(
      box,
      session,
      `.claude/projects/${box.project.replace(/\W/g, '-')}/${session.sessionId}.jsonl`,
    );
    const hooks = snakeCaseHooks(box, '.claude/settings.json', files);
    const reply = (summary) => ({ agent_type: '', last_assistant_message: `<summary>${summary}</summary>` });
    return {
      ...files,
      ...hooks,
      summarised: (summary = SUMMARY) => hooks.hook('SubagentStop', () => reply(summary)),
      compact: () => session.compaction(SUMMARY),
    };
  },

  codex(box, start = undefined) {
    const session = codexSession(optionsFor(box, start));
    const files = expandHome(box, session, `.codex/${session.file}`);
    return {
      ...files,
      ...snakeCaseHooks(box, '.codex/hooks.json', files),
      compact: () => session.compaction('Work so far.', 1),
      logsFirst: true,
    };
  },

  copilot(box, start = undefined) {
    const session = copilotSession(optionsFor(box, start));
    const hook = (event, fields) => ({
      command: installed(box, '.copilot/hooks/dogear.json', event),
      needsPowerShell: true,
      input: () => JSON.stringify({ sessionId: session.sessionId, timestamp: 1, cwd: box.project, ...fields }),
    });
    const tool = { toolName: 'bash', toolArgs: { command: 'rg -n refund src' } };
    const [before, afterTool] = [
      hook('preCompact', { trigger: 'auto' }),
      hook('postToolUse', { ...tool, toolResult: {} }),
    ];
    return {
      ...expandHome(box, session, session.path),
      start: hook('sessionStart', { source: 'new' }),
      before,
      after: afterTool,
      idle: afterTool,
      guard: hook('preToolUse', tool),
      compact: () => session.compaction(SUMMARY),
    };
  },

  gemini(box, start = undefined) {
    const session = geminiSession(optionsFor(box, start));
    const files = expandHome(box, session, session.path);
    const { hook } = snakeCaseHooks(box, '.gemini/settings.json', files);
    const withId = (job) => ({ ...job, env: { GEMINI_SESSION_ID: session.sessionId } });
    const request = withId(
      hook('BeforeModel', () => ({ timestamp: '', llm_request: { messages: session.messages() } })),
    );
    const tool = () => ({ tool_name: 'run_shell_command', tool_input: { command: 'rg -n refund src' } });
    const compact = () => session.compaction(`<state_snapshot>${session.now}\n${SUMMARY}</state_snapshot>`);
    return {
      ...files,
      start: request,
      after: request,
      idle: request,
      guard: withId(hook('BeforeTool', tool)),
      compact,
      logsFirst: true,
    };
  },

  qwen(box, start = undefined) {
    const session = qwenSession(optionsFor(box, start));
    const files = expandHome(box, session, session.path);
    const hooks = snakeCaseHooks(box, '.qwen/settings.json', files);
    const tool = () => ({ tool_name: 'run_shell_command', tool_input: { command: 'rg -n refund src' } });
    return {
      ...files,
      ...hooks,
      guard: hooks.hook('PreToolUse', tool),
      summarised: (summary = SUMMARY) => hooks.hook('PostCompact', () => ({ compact_summary: summary })),
      compact: () => session.compaction(SUMMARY),
    };
  },

  pi(box, start = undefined) {
    const session = piSession(optionsFor(box, start));
    const files = expandHome(box, session, session.path);
    const named = { sessionId: session.sessionId, transcript: files.transcript, folder: box.project, pid: process.pid };
    const hook = (event, fields = () => ({})) => ({
      command: `"${join(box.store, 'bin/dogear')}" hook pi`,
      input: () => JSON.stringify({ event, ...named, ...fields() }),
    });
    return {
      ...files,
      start: hook('start'),
      before: hook('compacting'),
      after: hook('compacted', () => ({ about: String(session.now) })),
      end: hook('end'),
      guard: hook('guard', () => ({ tool: 'bash', input: { command: 'rg -n refund src' } })),
      finish: hook('finish'),
      compact: () => session.compaction(SUMMARY),
      logsFirst: true,
    };
  },

  kilo: (box, start = undefined) => HOSTS.opencode(box, start, 'kilo'),

  opencode(box, start = undefined, host = 'opencode') {
    const session = opencodeSession(optionsFor(box, start));
    const drain = drainer(session.messages);
    let unsent = [];
    // The plugin sends the messages that dogear does not have yet, after the last that it has.
    const take = () => {
      const sent = unsent;
      unsent = sent.slice(-1);
      return sent;
    };
    const hook = (event, fields = () => ({})) => ({
      command: `"${join(box.store, 'bin/dogear')}" hook ${host}`,
      input: () =>
        JSON.stringify({
          event,
          sessionId: session.sessionId,
          folder: box.project,
          messages: take(),
          ...fields(),
        }),
    });
    const flush = () => {
      const fresh = drain();
      unsent = unsent.concat(fresh);
      if (unsent.length > 2000) runOnce(box, hook('save'));
      return JSON.stringify(fresh).length;
    };
    const guard = hook('guard', () => ({ call: { tool: 'bash', input: { command: 'rg -n refund src' } } }));
    const after = hook('compacted', () => ({ about: String(session.now) }));
    return {
      session,
      flush,
      start: hook('start'),
      before: hook('compacting'),
      after,
      guard,
      compact: () => session.compaction(SUMMARY),
      logsFirst: true,
    };
  },
};

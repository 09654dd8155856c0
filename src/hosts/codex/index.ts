import { asObject } from '../../text/json.ts';
import type { Host } from '../contract/host.ts';
import { hooks } from './hooks.ts';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  // In a subagent the thread is the subagent's. 0.145.0 names only the thread.
  callingAgent: (env) => (env.CODEX_THREAD_ID ? { sessionId: env.CODEX_SESSION_ID || env.CODEX_THREAD_ID } : undefined),
  instructionFiles: ['AGENTS.md', 'AGENTS.override.md'],
  shellKnowsSession: true,
  // The smaller of its two allowances is 20,000 tokens of 4 bytes, and each message is rounded up.
  keptPromptBytes: 76_000,
  resumeCommand: 'codex resume ',
  // The first record stays as it is when a person resumes the run.
  isOneOff: ({ firstRecord, typedArguments }) =>
    asObject(firstRecord().payload).source === 'exec' && typedArguments()[0] !== 'resume',
  isServer: (words) => words.includes('app-server'),
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};

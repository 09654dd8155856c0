import type { Host } from '../contract/host.ts';
import { hooks } from './hooks.ts';

export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  // Version 2 sets the session's id by itself, and our plugin does so for version 1.
  callingAgent: (env) => (env.OPENCODE ? { sessionId: env.OPENCODE_SESSION_ID || undefined } : undefined),
  instructionFiles: ['AGENTS.md'],
  shellKnowsSession: true,
  keptPromptBytes: 0,
  resumeCommand: 'opencode --session ',
  isOneOff: ({ typedArguments }) => typedArguments()[0] === 'run',
  tellsPid: true,
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};

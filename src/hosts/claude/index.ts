import type { Host } from '../contract/host.ts';

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  callingAgent: (env) => (env.CLAUDECODE ? { sessionId: env.CLAUDE_CODE_SESSION_ID || undefined } : undefined),
  instructionFiles: ['CLAUDE.md', 'CLAUDE.local.md'],
  shellKnowsSession: true,
  keptPromptBytes: 0,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  hooks: async () => (await import('./hooks.ts')).hooks,
  setup: async () => (await import('./setup.ts')).setup,
};

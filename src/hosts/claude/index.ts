import type { Host } from '../contract/host.ts';
import { hooks } from './hooks.ts';

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  callingAgent: (env) => (env.CLAUDECODE ? { sessionId: env.CLAUDE_CODE_SESSION_ID || undefined } : undefined),
  instructionFiles: ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'],
  shellKnowsSession: true,
  keptPromptBytes: 0,
  resumeCommand: 'claude --resume ',
  // `claude -p`, unless an app streams a conversation to it. The variable is not documented (observed on 2.1.358).
  isOneOff: ({ env, typedArguments }) =>
    env.CLAUDE_CODE_ENTRYPOINT === 'sdk-cli' && !/--input-format[ =]stream-json/.test(typedArguments().join(' ')),
  tellsPid: true,
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};

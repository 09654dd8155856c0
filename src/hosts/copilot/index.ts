import type { Host } from '../contract/host.ts';
import { hooks } from './hooks.ts';

export const copilot: Host = {
  name: 'copilot',
  title: 'Copilot CLI',
  callingAgent: (env) => (env.COPILOT_CLI ? { sessionId: env.COPILOT_AGENT_SESSION_ID || undefined } : undefined),
  instructionFiles: [
    'AGENTS.md',
    'CLAUDE.md',
    'GEMINI.md',
    'copilot-instructions.md',
    '.github/copilot-instructions.md',
  ],
  shellKnowsSession: true,
  // The client carries earlier prompts over, but neither its documents nor its transcript say how many.
  keptPromptBytes: 0,
  rewindsByCutting: true,
  resumeCommand: 'copilot --resume=',
  isOneOff: ({ typedArguments }) => typedArguments().some((word) => /^(?:-p|--prompt)(?:=|$)/.test(word)),
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};

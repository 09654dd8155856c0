import type { Host } from '../contract/host.ts';
import { hooks } from './hooks.ts';

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  callingAgent: (env) => (env.GEMINI_CLI ? {} : undefined),
  instructionFiles: ['GEMINI.md'],
  shellKnowsSession: false,
  keptPromptBytes: 0,
  resumeCommand: 'gemini --resume ',
  isOneOff: ({ typedArguments }) => typedArguments().some((word) => /^(?:-p|--prompt)(?:=|$)/.test(word)),
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};

import type { Host } from '../contract/host.ts';

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  callingAgent: (env) => (env.GEMINI_CLI ? {} : undefined),
  instructionFiles: ['GEMINI.md'],
  shellKnowsSession: false,
  keptPromptBytes: 0,
  keepsPipesMoving: (env) => Boolean(env.GEMINI_SESSION_ID),
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  hooks: async () => (await import('./hooks.ts')).hooks,
  setup: async () => (await import('./setup.ts')).setup,
};

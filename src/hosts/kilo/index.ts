// Kilo is a fork of OpenCode 1, and runs the same plugin. Only what differs is here.
import type { Host } from '../contract/host.ts';
import { opencode } from '../opencode/index.ts';
import { hooks } from './hooks.ts';

export const kilo: Host = {
  ...opencode,
  name: 'kilo',
  title: 'Kilo',
  forkOf: opencode,
  // Our plugin sets the session's id.
  callingAgent: (env) => (env.KILO ? { sessionId: env.KILO_SESSION_ID || undefined } : undefined),
  resumeCommand: 'kilo --session ',
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};

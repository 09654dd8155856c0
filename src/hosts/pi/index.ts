import type { Host } from '../contract/host.ts';
import { hooks } from './hooks.ts';

export const pi: Host = {
  name: 'pi',
  title: 'pi',
  // A command that the user types with `!` lacks the id, and so counts as the user's.
  callingAgent: (env) => (env.PI_SESSION_ID ? { sessionId: env.PI_SESSION_ID } : undefined),
  typedIn: (env) => env.DOGEAR_PI_SESSION,
  // It takes CLAUDE.md only from a folder that has no AGENTS.md, so that one is not sure.
  instructionFiles: ['AGENTS.md', 'AGENTS.override.md'],
  shellKnowsSession: true,
  keptPromptBytes: 0,
  resumeCommand: 'pi --session ',
  // pi overwrites its command line with its name, so our extension passes the mode on.
  isOneOff: ({ env }) => env.DOGEAR_PI_MODE === 'print' || env.DOGEAR_PI_MODE === 'json',
  tellsPid: true,
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};

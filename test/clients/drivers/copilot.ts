import { oneShotSession } from './one-shot.ts';

export const copilot = {
  name: 'copilot',
  host: 'copilot',
  package: '@github/copilot@1.0.102',
  executable: '.bin/copilot',
  fullTokens: 59_000,
  // The brief then comes before the summary, so only a manual compaction's brief can count on it.
  summarisesInBackground: true,
  tools: {
    run: (command) => ({ name: 'bash', input: { command, description: 'Run a command' } }),
    read: (path) => ({ name: 'view', input: { path } }),
    edit: (path, old_str, new_str) => ({ name: 'edit', input: { path, old_str, new_str } }),
  },

  configure({ env, model }) {
    Object.assign(env, {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_MODEL: 'scripted',
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'scripted',
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '60000',
      COPILOT_PROVIDER_MAX_OUTPUT_TOKENS: '4000',
    });
  },

  open({ start }) {
    const session = oneShotSession(start, {
      opening: ['--trust-folder'],
      continuing: ['--continue'],
      always: ['--allow-all-tools', '--disable-client-telemetry', '--prompt'],
    });
    return { ...session, compact: () => session.prompt('/compact') };
  },
};

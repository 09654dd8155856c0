import { join } from 'node:path';
import { oneShotSession } from './one-shot.ts';

export const gemini = {
  name: 'gemini',
  host: 'gemini',
  package: '@google/gemini-cli@0.72.0',
  executable: '.bin/gemini',
  fullTokens: 600_000,
  tools: {
    run: (command) => ({ name: 'run_shell_command', input: { command } }),
    read: (file_path) => ({ name: 'read_file', input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: 'replace',
      input: { file_path, old_string, new_string, instruction: 'Replace the line.' },
    }),
  },

  configure({ env, home, project, model, write }) {
    Object.assign(env, {
      GOOGLE_GEMINI_BASE_URL: model.url,
      GEMINI_API_KEY: 'scripted',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    });
    write(join(home, '.gemini/trustedFolders.json'), { [project]: 'TRUST_FOLDER' });
    write(join(home, '.gemini/settings.json'), {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      tools: { useRipgrep: false },
    });
  },

  // Naming a model keeps the router, and its extra requests, out of the run.
  open: ({ start }) =>
    oneShotSession(start, {
      continuing: ['--resume', 'latest'],
      always: ['--yolo', '--model', 'gemini-2.5-pro', '--prompt'],
    }),
};

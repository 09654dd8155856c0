import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

const STREAMING = ['--yolo', '--input-format', 'stream-json', '--output-format', 'stream-json'];

export const qwen = {
  name: 'qwen',
  host: 'qwen',
  package: '@qwen-code/qwen-code@0.35.1',
  executable: '.bin/qwen',
  minimumNode: '22',
  fullTokens: 100_000,
  briefComesLate: true,
  resumes: true,
  clears: true,
  tools: {
    // The client refuses a plain `sleep`, unless a comment gives a reason.
    run: (line) => ({
      name: 'run_shell_command',
      input: {
        command: line.replace(/^sleep \d+$/, '$& # intentional-sleep: let the hooks finish'),
        is_background: false,
      },
    }),
    read: (file_path) => ({ name: 'read_file', input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ name: 'edit', input: { file_path, old_string, new_string } }),
  },

  configure({ env, home, model, write }) {
    Object.assign(env, { OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: 'scripted', OPENAI_MODEL: 'scripted' });
    write(join(home, '.qwen/settings.json'), {
      security: { auth: { selectedType: 'openai' } },
      model: { generationConfig: { contextWindowSize: 128_000 } },
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      ui: { enableFollowupSuggestions: false },
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
    });
  },

  open({ start }, { resume }) {
    const id = resume ?? randomUUID();
    const client = start([...STREAMING, resume ? '--resume' : '--session-id', id]);
    async function prompt(content) {
      client.send({ type: 'user', message: { role: 'user', content } });
      await client.until((line) => JSON.parse(line).type === 'result');
    }
    return { id, prompt, compact: () => prompt('/compress'), clear: () => prompt('/clear'), close: client.finish };
  },
};

import { randomUUID } from 'node:crypto';

const STREAMING = ['--print', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'];
const PERMISSIONS = ['--permission-mode', 'default', '--allowedTools', 'Bash,Read,Edit'];

export const claude = {
  name: 'claude',
  host: 'claude',
  package: '@anthropic-ai/claude-code@2.1.358',
  executable: '.bin/claude',
  fullTokens: 975_000,
  resumes: true,
  clears: true,
  pluginCommands: (folder) => [
    ['plugin', 'marketplace', 'add', folder],
    ['plugin', 'install', 'dogear@dogear'],
  ],
  tools: {
    run: (command) => ({ name: 'Bash', input: { command } }),
    read: (file_path) => ({ name: 'Read', input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ name: 'Edit', input: { file_path, old_string, new_string } }),
  },

  configure({ env, model }) {
    Object.assign(env, {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: 'scripted',
      CLAUDE_CODE_TMPDIR: env.TMPDIR,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    });
  },

  open({ start }, { resume }) {
    const id = resume ?? randomUUID();
    const client = start([...STREAMING, ...PERMISSIONS, resume ? '--resume' : '--session-id', id]);
    async function prompt(content) {
      client.send({ type: 'user', message: { role: 'user', content } });
      await client.until((line) => JSON.parse(line).type === 'result');
    }
    return { id, prompt, compact: () => prompt('/compact'), clear: () => prompt('/clear'), close: client.finish };
  },
};

// The two generations share their configuration and differ in tools and HTTP API.
import { join } from 'node:path';

const PASSWORD = 'scripted';
const PLATFORM = `${process.platform}-${process.arch}`;

/** `name` is that of OpenCode or of a fork, which its variables and files take. */
export function configureAs(name, { env, home, model, write }) {
  const prefix = name.toUpperCase();
  for (const part of ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS', 'CLAUDE_CODE']) {
    env[`${prefix}_DISABLE_${part}`] = '1';
  }
  Object.assign(env, {
    [`${prefix}_SERVER_USERNAME`]: 'opencode',
    [`${prefix}_SERVER_PASSWORD`]: PASSWORD,
    npm_config_offline: 'true',
  });
  const scripted = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: `${model.url}/v1`, apiKey: 'scripted' },
    models: { model: { tool_call: true, limit: { context: 200_000, output: 8000 } } },
  };
  write(join(home, `.config/${name}/${name}.json`), {
    model: 'scripted/model',
    enabled_providers: ['scripted'],
    provider: { scripted },
    permission: 'allow',
    share: 'disabled',
  });
}

async function serve(start) {
  const server = start(['serve', '--hostname', '127.0.0.1', '--port', '0']);
  const [url] = await server.until((line) => /http:\/\/127\.0\.0\.1:\d+/.exec(line));
  const headers = { 'content-type': 'application/json', authorization: `Basic ${btoa(`opencode:${PASSWORD}`)}` };
  async function post(path, body) {
    const response = await fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }
  return { post, close: server.stop };
}

export const opencode = {
  name: 'opencode',
  host: 'opencode',
  package: 'opencode-ai@1.19.5',
  executable: `opencode-${PLATFORM}/bin/opencode`,
  fullTokens: 195_000,
  tools: {
    run: (command) => ({ name: 'bash', input: { command } }),
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: 'edit', input: { filePath, oldString, newString } }),
  },
  configure: (stage) => configureAs('opencode', stage),

  async open({ start }) {
    const { post, close } = await serve(start);
    const { id } = await post('/session', { title: 'Story' });
    return { close, prompt: (text) => post(`/session/${id}/message`, { parts: [{ type: 'text', text }] }) };
  },
};

export const opencode2 = {
  ...opencode,
  name: 'opencode2',
  package: '@opencode/cli@2.2.5',
  executable: `@opencode/cli-${PLATFORM}/bin/opencode`,
  tools: {
    run: (command) => ({ name: 'shell', input: { command } }),
    read: (path) => ({ name: 'read', input: { path } }),
    edit: (path, oldString, newString) => ({ name: 'edit', input: { path, oldString, newString } }),
  },

  async open({ start, project }) {
    const { post, close } = await serve(start);
    const { data } = await post('/api/session', { title: 'Story', location: { directory: project } });
    async function prompt(text) {
      await post(`/api/session/${data.id}/prompt`, { text });
      await post(`/api/experimental/session/${data.id}/wait`);
    }
    return { close, prompt };
  },
};

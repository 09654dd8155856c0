import { join } from 'node:path';

/** pi keeps 20,000 tokens by default, which would leave a short story nothing to summarise. */
export const PI_SETTINGS = {
  defaultProvider: 'scripted',
  defaultModel: 'model',
  enableAnalytics: false,
  compaction: { keepRecentTokens: 1 },
  retry: { enabled: false },
};

export const pi = {
  name: 'pi',
  host: 'pi',
  package: '@earendil-works/pi-coding-agent@1.12.0',
  executable: '.bin/pi',
  minimumNode: '22.19',
  fullTokens: 120_000,
  resumes: true,
  clears: true,
  tools: {
    run: (command) => ({ name: 'bash', input: { command } }),
    read: (path) => ({ name: 'read', input: { path } }),
    edit: (path, oldText, newText) => ({ name: 'edit', input: { path, edits: [{ oldText, newText }] } }),
  },

  configure({ env, home, model, write }) {
    Object.assign(env, { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1' });
    const scripted = {
      baseUrl: `${model.url}/v1`,
      api: 'openai-completions',
      apiKey: 'scripted',
      models: [{ id: 'model', contextWindow: 128_000, maxTokens: 4096 }],
    };
    write(join(home, '.pi/agent/models.json'), { providers: { scripted } });
    write(join(home, '.pi/agent/settings.json'), PI_SETTINGS);
  },

  async open({ start }, { resume, flags = [] }) {
    const client = start(['--mode', 'rpc', ...(resume ? ['--session', resume] : []), ...flags]);
    const until = (wanted) =>
      client.until((line) => {
        const event = JSON.parse(line);
        if (event.type === 'extension_error' || event.success === false) throw new Error(line);
        return event.type === wanted && event;
      });
    async function ask(type, fields = {}) {
      client.send({ type, ...fields });
      return (await until('response')).data;
    }
    function prompt(message, fields = {}) {
      client.send({ type: 'prompt', message, ...fields });
      return until('agent_settled');
    }
    const { sessionId: id } = await ask('get_state');
    return { id, ask, prompt, compact: () => ask('compact'), clear: () => ask('new_session'), close: client.finish };
  },
};

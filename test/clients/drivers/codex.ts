import { join } from 'node:path';

/** Current models run in code mode, where every tool is called from a script. */
function scripted(tool, input) {
  return { name: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}));` };
}

/** JSON-RPC with `codex app-server`, the one headless route to hook approval and manual compaction. */
function connect(client) {
  let lastId = 0;
  async function call(method, params) {
    const id = ++lastId;
    client.send({ id, method, params });
    const { result, error } = await client.until((line) => {
      const message = JSON.parse(line);
      return message.id === id && !message.method && message;
    });
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  async function turn(method, params) {
    await call(method, params);
    await client.until((line) => JSON.parse(line).method === 'turn/completed');
  }
  return { call, turn };
}

/** Does what the user does on the "Hooks need review" screen. */
async function approveHooks(call, project) {
  const { data } = await call('hooks/list', { cwds: [project] });
  const value = Object.fromEntries(data[0].hooks.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
  const edits = [{ keyPath: 'hooks.state', mergeStrategy: 'upsert', value }];
  await call('config/batchWrite', { edits, reloadUserConfig: true });
}

export const codex = {
  name: 'codex',
  host: 'codex',
  package: '@openai/codex@0.177.4',
  executable: '.bin/codex',
  fullTokens: 150_000,
  resumes: true,
  clears: true,
  pluginCommands: (folder) => [
    ['plugin', 'marketplace', 'add', folder],
    ['plugin', 'add', 'dogear@dogear'],
  ],
  tools: {
    // A login shell would replace PATH.
    run: (cmd) => scripted('exec_command', { cmd, login: false }),
    read: (path) => scripted('exec_command', { cmd: `cat ${path}`, login: false }),
    edit: (path, from, to) =>
      scripted('apply_patch', `*** Begin Patch\n*** Update File: ${path}\n@@\n-${from}\n+${to}\n*** End Patch`),
  },

  configure({ env, home, project, model, write }) {
    env.SCRIPTED_KEY = 'scripted';
    // The default sandbox keeps .git read-only, and the story commits.
    write(
      join(home, '.codex/config.toml'),
      `model = "gpt-6.2-sol"
model_provider = "scripted"
model_auto_compact_token_limit = 100000
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.scripted]
name = "Scripted"
base_url = "${model.url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[projects."${project}"]
trust_level = "trusted"
`,
    );
  },

  async open({ start, project }, { resume }) {
    const client = start(['app-server']);
    const { call, turn } = connect(client);
    await call('initialize', {
      clientInfo: { name: 'dogear-tests', version: '1' },
      capabilities: { experimentalApi: true },
    });
    await approveHooks(call, project);
    let { thread } = await (resume
      ? call('thread/resume', { threadId: resume })
      : call('thread/start', { cwd: project }));
    return {
      id: thread.id,
      prompt: (text) => turn('turn/start', { threadId: thread.id, input: [{ type: 'text', text }] }),
      compact: () => turn('thread/compact/start', { threadId: thread.id }),
      async clear() {
        await call('thread/unsubscribe', { threadId: thread.id });
        ({ thread } = await call('thread/start', { cwd: project, sessionStartSource: 'clear' }));
      },
      close: client.finish,
    };
  },
};

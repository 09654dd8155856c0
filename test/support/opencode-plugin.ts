// Stand-ins for both generations of OpenCode, which load a plugin and serve it a built session.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../../src/text/hash.ts';

/** The plugin in a file of the sandbox's home, with a launcher that runs in the sandbox's environment. */
export async function importPlugin(box, path: string) {
  const launcher = join(box.store, 'bin/dogear');
  const script = `#!/bin/sh\nexec env -i HOME='${box.home}' PATH="$PATH" TZ=UTC '${launcher}' "$@"\n`;
  const wrapper = box.write(join(box.folder, 'launcher'), script);
  chmodSync(wrapper, 0o700);
  const text = box.read(join(box.home, path)).replace(launcher, wrapper);
  return (await import(box.write(join(box.folder, `${hashOf(text)}.mjs`), text))).default;
}

export async function loadV1(plugin, session, subagents = []) {
  const named = ({ id }) => subagents.find(({ sessionId }) => sessionId === id) ?? session;
  const get = async ({ path }) => ({ data: named(path).info });
  const messages = async ({ path, query }) => ({ data: named(path).messages.slice(-(query?.limit ?? 0)) });
  const hooks = await plugin.server({ client: { session: { get, messages } } });
  const input = { sessionID: session.sessionId };
  async function request() {
    const output = { messages: structuredClone(session.messages) };
    await hooks['experimental.chat.messages.transform']({}, output);
    return output.messages.flatMap(({ parts }) => parts.filter((part) => part.synthetic).map(({ text }) => text));
  }
  return {
    request,
    async shellVariables() {
      const output = { env: {} };
      await hooks['shell.env'](input, output);
      return output.env;
    },
    summarise: () => hooks['experimental.session.compacting'](input).then(request),
    tool: (args) => hooks['tool.execute.before']({ ...input, tool: 'bash', callID: 'call_1' }, { args }),
  };
}

export async function loadV2(plugin, session) {
  const hooks = {};
  const hook = async (name, handler) => Object.assign(hooks, { [name]: handler });
  const context = () =>
    session.messages.slice(
      Math.max(
        0,
        session.messages.findLastIndex(({ type }) => type === 'compaction'),
      ),
    );
  await plugin.setup({
    session: { hook, get: async () => session.info, context },
    tool: { hook },
    event: { subscribe: () => [] },
  });
  const input = { sessionID: session.sessionId };
  async function pass(name) {
    const messages = context().map(({ id }) => ({ id, role: 'user', content: [] }));
    await hooks[name]({ ...input, messages });
    return messages.flatMap(({ content }) => content.map(({ text }) => text));
  }
  return {
    request: () => pass('context'),
    summarise: () => pass('compaction'),
    tool: (args) => hooks['execute.before']({ ...input, tool: 'shell', id: 'call_1', input: args }),
  };
}

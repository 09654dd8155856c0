// Stand-ins for the hosts' clients. Each starts what `init` wrote, in the way that the real client does on Windows.
import { pathToFileURL } from 'node:url';
import { hasShell, runIn, type Shell } from './shells.ts';

/** One session of a client. Both give what the model would be told. */
interface Client {
  compact(): Promise<string>;
  /** Asks to run `rg -n refund src`. */
  useTool(): Promise<string>;
}

interface Way {
  name: string;
  isMissing?(): boolean;
  /** `it` is a session from bench/hosts.ts, and `file` is the one that `init` wrote. */
  open(box, it, file: string): Promise<Client>;
}

const inShell = (shell: Shell): Way => ({
  name: shell,
  isMissing: () => !hasShell(shell),
  async open(box, it) {
    const fire = (job) =>
      runIn(shell, job.command, { cwd: box.project, env: { ...box.env, ...job.env }, input: job.input() });
    return {
      async compact() {
        it.flush();
        if (it.before) fire(it.before);
        if (it.logsFirst) it.compact();
        it.flush();
        if (it.summarised) fire(it.summarised());
        return fire(it.after);
      },
      useTool: async () => fire(it.guard),
    };
  },
});

const load = async (file: string) => (await import(pathToFileURL(file).href)).default;

const openCodePlugin: Way = {
  name: 'its plugin',
  async open(box, { session, compact }, file) {
    const plugin = await load(box.write(`${box.folder}/${session.sessionId}.mjs`, box.read(file)));
    const messages = async ({ query }) => ({ data: session.messages.slice(-(query?.limit ?? 0)) });
    const hooks = await plugin.server({ client: { session: { get: async () => ({ data: session.info }), messages } } });
    const input = { sessionID: session.sessionId };
    async function request() {
      const output = { messages: structuredClone(session.messages) };
      await hooks['experimental.chat.messages.transform']({}, output);
      return JSON.stringify(output.messages.flatMap(({ parts }) => parts.filter((part) => part.synthetic)));
    }
    return {
      async compact() {
        await hooks['experimental.session.compacting'](input).then(request);
        compact();
        return request();
      },
      useTool: () =>
        hooks['tool.execute.before'](
          { ...input, tool: 'bash', callID: 'call' },
          { args: { command: 'rg -n refund src' } },
        ).then(() => '', String),
    };
  },
};

const POWERSHELLS = [inShell('PowerShell 7'), inShell('Windows PowerShell')];

/** A row for each host: every way in which it may start a hook. */
export const WAYS: Record<string, Way[]> = {
  claude: [inShell('Git Bash'), ...POWERSHELLS],
  codex: [...POWERSHELLS, inShell('cmd')],
  opencode: [openCodePlugin],
  copilot: POWERSHELLS,
  gemini: POWERSHELLS,
};

// Stand-ins for the hosts' clients. Each starts what `init` wrote, in the way that the real client does on Windows.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadV1 } from '../support/opencode-plugin.ts';
import { hasShell, runIn, type Shell } from './shells.ts';

/** As in the guarded calls of bench/hosts.ts. */
const COMMAND = 'rg -n refund src';

/** One session of a client. Both give what the model would be told. */
interface Client {
  compact(): Promise<string>;
  /** Asks to run `COMMAND`. */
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
    function fire(job): string {
      const reply = runIn(shell, job.command, {
        cwd: box.project,
        env: { ...box.env, ...job.env },
        input: job.input(),
      });
      // Each line must be JSON, and may spell letters as escapes.
      return JSON.stringify(
        reply
          .split('\n')
          .filter((line) => line.trim())
          .map((line) => JSON.parse(line)),
      );
    }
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

/** Hosts take a .js file for a module, and Node only by its package. */
async function load(box, file: string) {
  const copy = box.write(join(box.folder, `${randomUUID()}.mjs`), box.read(file));
  return (await import(pathToFileURL(copy).href)).default;
}

const openCodePlugin: Way = {
  name: 'its plugin',
  async open(box, { session, compact }, file) {
    const { request, summarise, tool } = await loadV1(await load(box, file), session);
    return {
      async compact() {
        await summarise();
        compact();
        return JSON.stringify(await request());
      },
      useTool: () => tool({ command: COMMAND }).then(() => '', String),
    };
  },
};

const piExtension: Way = {
  name: 'its extension',
  async open(box, { session, transcript, flush, compact }, file) {
    const handlers = {};
    await (await load(box, file))({ on: (name, handler) => Object.assign(handlers, { [name]: handler }) });
    // The first line is the file's header.
    const entries = () =>
      box
        .read(transcript)
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => JSON.parse(line));
    const sessionManager = {
      getSessionId: () => session.sessionId,
      getSessionFile: () => transcript,
      getEntries: entries,
      getBranch: entries,
    };
    async function fire(name: string, event): Promise<string> {
      flush();
      const context = { cwd: box.project, mode: 'tui', ui: { notify() {} }, sessionManager };
      return JSON.stringify((await handlers[name](event, context)) ?? '');
    }
    return {
      async compact() {
        await fire('session_before_compact', {});
        compact();
        return fire('context', { messages: [{ role: 'compactionSummary', timestamp: session.now }] });
      },
      useTool: () => fire('tool_call', { toolName: 'bash', toolCallId: 'call', input: { command: COMMAND } }),
    };
  },
};

const POWERSHELLS = [inShell('PowerShell 7'), inShell('Windows PowerShell')];

/** A row for each host: every way in which it may start a hook. */
export const WAYS: Record<string, Way[]> = {
  claude: [inShell('bash'), ...POWERSHELLS],
  codex: [...POWERSHELLS, inShell('cmd')],
  opencode: [openCodePlugin],
  copilot: POWERSHELLS,
  gemini: POWERSHELLS,
  kilo: [openCodePlugin],
  pi: [piExtension],
  qwen: POWERSHELLS,
};

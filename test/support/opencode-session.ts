import { type BuilderOptions, type Fields, SessionBuilder } from './session-builder.ts';

export interface SessionOptions extends BuilderOptions {
  generation?: 1 | 2;
  parentId?: string;
  /** The client's, which an export names. */
  version?: string;
}

export function opencodeSession(options: SessionOptions = {}): OpencodeSession {
  return new OpencodeSession(options);
}

export function kiloSession(options: SessionOptions = {}): OpencodeSession {
  return new OpencodeSession({ version: '7.7.9', ...options });
}

/** Builds what `opencode export` prints. Relative paths are taken from the session's folder. */
export class OpencodeSession extends SessionBuilder {
  readonly info: Fields;
  readonly messages: Fields[] = [];
  private readonly isV1: boolean;
  private readonly turnStarts: number[] = [];

  constructor({ generation = 1, sessionId = 'ses_shop0001', parentId, version, ...options }: SessionOptions) {
    super({ ...options, sessionId });
    this.isV1 = generation === 1;
    const place = this.isV1 ? { directory: this.folder } : { location: { directory: this.folder } };
    this.info = { id: sessionId, parentID: parentId, version, ...place };
  }

  /** Any message. In version 1, `fields` is its `info`. */
  add(fields: Fields, parts: Fields[] = []): this {
    const common = { id: `msg_${++this.count}`, time: { created: this.now, completed: this.now + 500 } };
    this.now += 1000;
    this.messages.push(
      this.isV1 ? { info: { ...common, sessionID: this.sessionId, ...fields }, parts } : { ...common, ...fields },
    );
    return this;
  }

  prompt(text: string): this {
    this.turnStarts.push(this.messages.length);
    return this.isV1 ? this.add({ role: 'user' }, [{ type: 'text', text }]) : this.add({ type: 'user', text });
  }

  assistant(item: Fields, fields: Fields = {}): this {
    const common = { agent: 'build', finish: 'tool-calls', ...fields };
    return this.isV1
      ? this.add({ role: 'assistant', ...common }, [{ type: 'step-start' }, item])
      : this.add({ type: 'assistant', content: [item], ...common });
  }

  /** The words that end a turn. */
  reply(text: string): this {
    this.assistant({ type: 'text', text }, { finish: 'stop' });
    return this.isV1 ? this : this.add({ type: 'idle', outcome: 'succeeded' });
  }

  tool(name: string, input: Fields, output: string, metadata: Fields = {}): this {
    const shown = this.isV1 ? { output } : { content: [{ type: 'text', text: output }] };
    return this.call(name, { status: 'completed', input, metadata, ...shown });
  }

  /** `type` is version 2's name for the kind of error. */
  failed(name: string, input: Fields, message: string, type = 'tool.execution'): this {
    return this.call(name, { status: 'error', input, error: this.isV1 ? message : { type, message } });
  }

  bash(command: string, output = '', exit = 0): this {
    const note = this.isV1 || exit === 0 ? '' : `\nExited with code ${exit}`;
    return this.tool(this.isV1 ? 'bash' : 'shell', { command }, (output || '(no output)') + note, { exit });
  }

  /** Reads the whole of `text`, or only the lines in `range`. */
  read(path: string, text = '', range?: [number, number]): this {
    const all = text.split('\n');
    const [first, last] = range ?? [1, all.length];
    const lines = Array.from(
      { length: last - first + 1 },
      (_, index) => `${first + index}: ${all[first + index - 1] ?? ''}`,
    ).join('\n');
    const end = range ? `Showing lines ${first}-${last} of ${last + 1}.` : `End of file - total ${last} lines`;
    const output = this.isV1
      ? `<path>${path}</path>\n<type>file</type>\n<content>\n${lines}\n\n(${end})\n</content>`
      : `Read file ${path}, lines ${first}-${last}\n${lines}${range ? '\n[Output truncated. Continue reading]' : ''}`;
    return this.tool('read', this.file(path), output);
  }

  /** Creates a file. */
  write(path: string, content = ''): this {
    const input = { ...this.file(path), content };
    return this.isV1
      ? this.tool('write', input, 'Wrote file successfully.', { exists: false })
      : this.tool('write', input, `Created file successfully: ${path}`);
  }

  /** `originalFile` is the whole file before the edit; without it the edit is at line 1. */
  edit(path: string, oldString = 'old', newString = 'new', originalFile: string | null = null): this {
    const line = originalFile?.slice(0, originalFile.indexOf(oldString)).split('\n').length ?? 1;
    const sides = `${oldString.replace(/^/gm, '-')}\n${newString.replace(/^/gm, '+')}`;
    const patch = `--- ${path}\n+++ ${path}\n@@ -${line} +${line} @@\n${sides}\n`;
    const metadata = this.isV1 ? { diff: patch } : { files: [{ file: path, patch }] };
    return this.tool('edit', { ...this.file(path), oldString, newString }, 'Edited.', metadata);
  }

  /** Only version 1 offers this tool. */
  todos(statusByTitle: Record<string, string>): this {
    const todos = Object.entries(statusByTitle).map(([content, status]) => ({ content, status }));
    return this.tool('todowrite', { todos }, JSON.stringify(todos));
  }

  compaction(summary = 'Work so far.', { overflow = false } = {}): this {
    if (!this.isV1) return this.add({ type: 'compaction', status: 'completed', reason: 'auto', summary });
    this.add({ role: 'user' }, [{ type: 'compaction', auto: true, overflow }]);
    const info = { role: 'assistant', parentID: `msg_${this.count}`, summary: true, finish: 'stop' };
    return this.add(info, [{ type: 'text', text: summary }]);
  }

  /** Undoes the newest turns, as the client does when the next prompt comes. */
  rewind(turns = 1): this {
    this.messages.length = this.turnStarts.splice(-turns)[0] ?? 0;
    return this;
  }

  override toString(): string {
    return `${JSON.stringify({ info: this.info, messages: this.messages }, null, 2)}\n`;
  }

  private call(name: string, state: Fields): this {
    const id = `call_${this.count}`;
    const [start, end] = [this.now + 100, this.now + 400];
    return this.assistant(
      this.isV1
        ? { type: 'tool', tool: name, callID: id, state: { ...state, time: { start, end } } }
        : { type: 'tool', name, id, state, time: { ran: start, completed: end } },
    );
  }

  private file(path: string): Fields {
    return this.isV1 ? { filePath: this.resolve(path) } : { path };
  }
}

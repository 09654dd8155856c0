import { type BuilderOptions, type Fields, SessionBuilder } from './session-builder.ts';

export function piSession(options: BuilderOptions = {}): PiSession {
  return new PiSession(options);
}

const parts = (text: string) => [{ type: 'text', text }];

/** Builds a pi transcript. Setting `leaf` to an earlier value moves in the tree. */
export class PiSession extends SessionBuilder {
  /** Where the client keeps it, below the home folder. */
  readonly path: string;
  leaf: string | null = null;
  private lastStep?: string;

  constructor(options: BuilderOptions) {
    super(options);
    const timestamp = this.tick();
    this.records.push({ type: 'session', version: 3, id: this.sessionId, timestamp, cwd: this.folder });
    const project = `--${this.folder.replace(/^\//, '').replace(/[/\\:]/g, '-')}--`;
    this.path = `.pi/agent/sessions/${project}/${timestamp.replace(/[:.]/g, '-')}_${this.sessionId}.jsonl`;
  }

  add(type: string, fields: Fields = {}): this {
    const id = (++this.count).toString(16).padStart(8, '0');
    this.records.push({ type, id, parentId: this.leaf, timestamp: this.tick(), ...fields });
    this.leaf = id;
    return this;
  }

  goTo(leaf: string | null): this {
    this.leaf = leaf;
    return this;
  }

  message(role: string, fields: Fields): this {
    return this.add('message', { message: { role, timestamp: this.now, ...fields } });
  }

  prompt(text: string, fields: Fields = {}): this {
    return this.message('user', { content: parts(text), ...fields });
  }

  step(content: Fields[], stopReason: string): this {
    this.message('assistant', { content, stopReason });
    this.lastStep = this.leaf;
    return this;
  }

  reply(text: string): this {
    return this.step(parts(text), 'stop');
  }

  interrupt(): this {
    return this.step([], 'aborted');
  }

  /** A tool call with no result yet. Returns its id. */
  call(name: string, input: unknown): string {
    const id = `call_${this.count}`;
    this.step([{ type: 'toolCall', id, name, arguments: input }], 'toolUse');
    return id;
  }

  tool(toolName: string, input: unknown, text: string, fields: Fields = {}): this {
    const toolCallId = this.call(toolName, input);
    const result = { toolCallId, toolName, content: parts(text), isError: false, durationMs: 5 };
    return this.message('toolResult', { ...result, ...fields });
  }

  bash(command: string, output = '', exitCode = 0): this {
    const text = (output || '(no output)') + (exitCode ? `\n\nCommand exited with code ${exitCode}` : '');
    return this.tool('bash', { command }, text, { isError: exitCode !== 0 });
  }

  read(path: string, text = ''): this {
    return this.tool('read', { path }, text);
  }

  write(path: string, content = ''): this {
    return this.tool('write', { path, content }, `Successfully wrote to ${path}`);
  }

  edit(path: string, oldText = 'old', newText = 'new'): this {
    const patch = `--- ${path}\n+++ ${path}\n@@ -1,1 +1,1 @@\n-${oldText}\n+${newText}\n`;
    const input = { path, edits: [{ oldText, newText }] };
    return this.tool('edit', input, `Successfully replaced 1 block(s) in ${path}.`, { details: { patch } });
  }

  /** A `codemode` script that made these calls. */
  script(calls: Fields[], fields: Fields = {}): this {
    const nestedCalls = { calls: calls.map((call, index) => ({ id: `nested/${index}`, status: 'ok', ...call })) };
    return this.tool('codemode', { code: '' }, 'Script completed', { nestedCalls, ...fields });
  }

  compaction(summary = 'Work so far.', firstKeptEntryId = this.lastStep): this {
    return this.add('compaction', { summary, firstKeptEntryId });
  }
}

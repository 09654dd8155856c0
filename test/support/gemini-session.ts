import { type BuilderOptions, type Fields, SessionBuilder } from './session-builder.ts';

const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';

export function geminiSession(options: BuilderOptions = {}): GeminiSession {
  return new GeminiSession(options);
}

/** Builds a Gemini CLI transcript. Paths stay relative, as the model gives them. */
export class GeminiSession extends SessionBuilder {
  /** The live context, without the session's own. */
  private live: { id: string; role: string; text: string }[] = [];
  private summary?: string;
  private readonly context: string;

  constructor(options: BuilderOptions) {
    super(options);
    this.context = `<session_context>\n- **Workspace Directories:**\n  - ${this.folder}\n</session_context>`;
    this.records.push({
      sessionId: this.sessionId,
      projectHash: 'c0ffee'.repeat(8),
      startTime: this.tick(),
      kind: 'main',
    });
    this.add('user', [{ text: this.context }]);
  }

  /** Where the client keeps it, below the home folder. */
  get path(): string {
    return `.gemini/tmp/shop/chats/session-2026-03-02T10-00-${this.sessionId.slice(0, 8)}.jsonl`;
  }

  /** The `llm_request.messages` that BeforeModel would be given now. */
  messages(): { role: string; content: string }[] {
    const texts = this.live.map(({ role, text }) => ({ role, content: text }));
    const [first, ...rest] =
      this.summary === undefined
        ? texts
        : [{ content: this.summary }, { role: 'model', content: ACKNOWLEDGEMENT }, ...texts];
    return [{ role: 'user', content: this.context + (first?.content ?? '') }, ...(rest as typeof texts)];
  }

  add(type: string, content: unknown, fields: Fields = {}): string {
    const id = this.nextId();
    this.records.push({ id, timestamp: this.tick(), type, content, ...fields });
    return id;
  }

  line(record: Fields): this {
    this.records.push(record);
    return this;
  }

  prompt(text: string): this {
    this.live.push({ id: this.add('user', [{ text }]), role: 'user', text });
    return this;
  }

  reply(text: string): this {
    this.live.push({ id: this.add('gemini', text), role: 'model', text });
    return this;
  }

  interrupt(): this {
    this.add('info', 'Request cancelled.');
    return this;
  }

  /** As in the client, the message is written three times. `said` are the words that come with the call. */
  tool(name: string, args: Fields, output: string, { said = '', ...fields }: Fields = {}): this {
    this.add('gemini', said);
    const message = this.records.at(-1);
    const call = { id: `${name}_${this.nextId()}`, name, args };
    const response = fields.status ? { error: output } : { output };
    const result = [{ functionResponse: { id: call.id, name, response } }];
    this.line({ ...message, toolCalls: [{ ...call, status: 'scheduled' }] });
    this.line({ ...message, toolCalls: [{ ...call, status: 'success', timestamp: this.tick(), result, ...fields }] });
    this.add('user', result);
    return this;
  }

  bash(command: string, output = '', exitCode = 0): this {
    const status = exitCode ? `Exit Code: ${exitCode}\n` : '';
    const text = `Output: ${output || '(empty)'}\n${status}Process Group PGID: 4711`;
    return this.tool('run_shell_command', { command }, `<untrusted_context>\n${text}\n</untrusted_context>`);
  }

  read(path: string, text = '', range?: [number, number]): this {
    const excerpt = `\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines ${range?.join('-')} of 900 total lines.\n`;
    return this.tool('read_file', { file_path: path }, range ? excerpt + text : text);
  }

  write(path: string, content = ''): this {
    const output = `Successfully created and wrote to new file: ${this.resolve(path)}.`;
    return this.tool('write_file', { file_path: path, content }, output, { resultDisplay: { newContent: content } });
  }

  edit(path: string, oldString = 'old', newString = 'new'): this {
    const args = { file_path: path, old_string: oldString, new_string: newString };
    const resultDisplay = { fileDiff: `@@ -1,1 +1,1 @@\n-${oldString}\n+${newString}\n` };
    return this.tool('replace', args, `Successfully modified file: ${this.resolve(path)} (1 replacements).`, {
      resultDisplay,
    });
  }

  todos(statusByTitle: Record<string, 'pending' | 'in_progress' | 'completed' | 'cancelled'>): this {
    const todos = Object.entries(statusByTitle).map(([description, status]) => ({ description, status }));
    return this.tool('write_todos', { todos }, 'Successfully updated the todo list.');
  }

  /** A finished compression, which keeps the latest turn and writes it again. */
  compaction(summary = '<state_snapshot>Work so far.</state_snapshot>'): this {
    this.summary = summary;
    this.line({ $set: { sessionId: this.sessionId } });
    this.add('user', [{ text: summary }]);
    this.add('gemini', [{ text: ACKNOWLEDGEMENT }]);
    return this.rewrite(this.turnStart(1));
  }

  /** Writes the live context again under new ids, from one position on, and removes the old. */
  rewrite(from = 0): this {
    const removeIds = this.live.map(({ id }) => id);
    this.live = this.live.slice(from).map((message) => ({
      ...message,
      id: this.add(message.role === 'user' ? 'user' : 'gemini', [{ text: message.text }]),
    }));
    return this.line({ $patch: { removeIds } });
  }

  rewind(turns = 1): this {
    return this.line({ $rewindTo: this.live.splice(this.turnStart(turns))[0]?.id });
  }

  private turnStart(back: number): number {
    return this.live.flatMap(({ role }, index) => (role === 'user' ? index : [])).at(-back) ?? 0;
  }
}

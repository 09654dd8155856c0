import { type BuilderOptions, type Fields, SessionBuilder } from './session-builder.ts';

type Options = BuilderOptions & { branch?: string };

const CLOSING = 'Resume the prior task using the summary above. Continue from the last in-flight step.';

const byUser = (what: string): Fields => ({ error: `[Operation Cancelled] Reason: User ${what}` });
const ENDINGS = {
  ran: { status: 'success', executionStatus: 'success', response: { output: '' } },
  refused: { status: 'cancelled', executionStatus: 'not_started', response: byUser('did not allow tool call') },
  cancelled: {
    status: 'cancelled',
    executionStatus: 'cancelled',
    response: byUser('intentionally cancelled this tool call.'),
  },
};

export function qwenSession(options: Options = {}): QwenSession {
  return new QwenSession(options);
}

/** Builds a Qwen Code transcript. Relative paths are taken from the session's folder. */
export class QwenSession extends SessionBuilder {
  private readonly branch: string;
  private last: unknown = null;
  private readonly turnParents: unknown[] = [];

  constructor(options: Options) {
    super(options);
    this.branch = options.branch ?? 'main';
  }

  /** Where the client keeps it, below the home folder. */
  get path(): string {
    return `.qwen/projects/${this.folder.replace(/[^a-zA-Z0-9]/g, '-')}/chats/${this.sessionId}.jsonl`;
  }

  add(type: string, provenance: string, fields: Fields): this {
    const [uuid, timestamp] = [this.nextId(), this.tick()];
    const place = { cwd: this.folder, version: '0.35.1', gitBranch: this.branch };
    const link = { uuid, parentUuid: this.last, sessionId: this.sessionId };
    this.records.push({ ...link, timestamp, type, provenance, ...place, ...fields });
    this.last = uuid;
    return this;
  }

  system(subtype: string, systemPayload: Fields, fields: Fields = {}): this {
    return this.add('system', 'system', { subtype, systemPayload, ...fields });
  }

  /** A message in the user's role that opens no turn, such as a notification. */
  message(subtype: string, provenance: string, text: string): this {
    return this.add('user', provenance, { subtype, message: { role: 'user', parts: [{ text }] } });
  }

  prompt(text: string, fields: Fields = {}): this {
    this.turnParents.push(this.last);
    return this.add('user', 'real_user', { message: { role: 'user', parts: [{ text }] }, ...fields });
  }

  assistant(...parts: Fields[]): this {
    return this.add('assistant', 'assistant_output', { message: { role: 'model', parts } });
  }

  reply(text: string): this {
    return this.assistant({ text });
  }

  rewind(turns: number): this {
    [this.last] = this.turnParents.splice(-turns);
    return this.system('rewind', { truncatedCount: turns });
  }

  tool(name: string, args: Fields, output: string, outcome: Fields = {}): this {
    const id = `call_${this.count}`;
    const toolCallResult = { callId: id, status: 'success', executionStatus: 'success', ...outcome };
    const response = toolCallResult.status === 'success' ? { output } : { error: output };
    const message = { role: 'user', parts: [{ functionResponse: { id, name, response } }] };
    return this.assistant({ functionCall: { id, name, args } }).add('tool_result', 'tool_result', {
      message,
      toolCallResult,
    });
  }

  /** One message with several calls, each of which ends as given. */
  calls(...endings: (keyof typeof ENDINGS)[]): this {
    const calls = endings.map((ending, index) => ({ id: `call_${this.count}_${index}`, ...ENDINGS[ending] }));
    this.assistant(...calls.map(({ id }) => ({ functionCall: { id, name: 'glob', args: {} } })));
    for (const { id, response, ...outcome } of calls)
      this.add('tool_result', 'tool_result', {
        message: { role: 'user', parts: [{ functionResponse: { id, name: 'glob', response } }] },
        toolCallResult: { callId: id, ...outcome },
      });
    return this;
  }

  bash(command: string, output = '', exitCode = 0, shown: Fields = {}): this {
    const text = `Directory: (root)\nOutput (stdout and stderr combined): ${output || '(empty)'}\nExecution Error: (none)\nExit Code: ${exitCode}\nSignal: (none)\nProcess Group PGID: (none)`;
    const [status, outcome] = exitCode ? ['error', 'failed'] : ['success', 'completed'];
    const resultDisplay = { type: 'shell_result', exitCode, signal: null, outcome, output, ...shown };
    return this.tool('run_shell_command', { command }, text, { status, executionStatus: status, resultDisplay });
  }

  background(command: string, id = 'bg_0000000a'): this {
    return this.tool('run_shell_command', { command, is_background: true }, `Background shell started.\nid: ${id}\n`);
  }

  read(path: string, text = '', range?: [number, number]): this {
    const lines = text.split('\n');
    const heading = range && `Showing lines ${range.join('-')} of ${lines.length} total lines.`;
    const output = range ? `${heading}\n\n---\n\n${lines.slice(range[0] - 1, range[1]).join('\n')}` : text;
    return this.tool('read_file', { file_path: this.resolve(path) }, output, { resultDisplay: heading ?? '' });
  }

  write(path: string, content = ''): this {
    const filePath = this.resolve(path);
    const output = `Successfully created and wrote to new file: ${filePath}.`;
    return this.tool('write_file', { file_path: filePath, content }, output, {
      resultDisplay: { filePath, newContent: content },
    });
  }

  edit(path: string, old_string = 'old', new_string = 'new'): this {
    const filePath = this.resolve(path);
    const resultDisplay = { filePath, fileDiff: `@@ -1,1 +1,1 @@\n-${old_string}\n+${new_string}\n` };
    const output = `The file: ${filePath} has been updated.`;
    return this.tool('edit', { file_path: filePath, old_string, new_string }, output, { resultDisplay });
  }

  todos(statusByTitle: Record<string, 'pending' | 'in_progress' | 'completed'>): this {
    const todos = Object.entries(statusByTitle).map(([content, status], id) => ({ id: `${id}`, content, status }));
    return this.tool('todo_write', { todos }, 'Todos have been modified successfully.', {
      resultDisplay: { type: 'todo_list', todos },
    });
  }

  subagent(description: string, report: string, terminateReason = 'GOAL'): this {
    return this.tool('agent', { description, prompt: description }, report, {
      resultDisplay: { type: 'task_execution', terminateReason },
    });
  }

  /** `kept` is how many of the last records stay beside the summary. */
  compaction(summary = 'Work so far.', kept = 0, triggerReason = 'token_limit'): this {
    const compressedHistory = [
      { role: 'user', parts: [{ text: `${summary}\n\n${CLOSING}` }] },
      { role: 'model', parts: [{ text: 'Got it. Thanks for the additional context!' }] },
      ...this.records.slice(this.records.length - kept).map(({ message }) => message),
    ];
    const info = { compressionStatus: 1, summaryPrefixLength: 2, triggerReason };
    return this.system('chat_compression', { info, compressedHistory });
  }
}

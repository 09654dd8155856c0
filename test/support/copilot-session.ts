import { type BuilderOptions, type Fields, SessionBuilder } from './session-builder.ts';

type Options = BuilderOptions & { branch?: string };

export function copilotSession(options: Options = {}): CopilotSession {
  return new CopilotSession(options);
}

/** Builds a Copilot CLI transcript. Relative paths are taken from the session's folder. */
export class CopilotSession extends SessionBuilder {
  private agentId?: string;

  constructor(options: Options) {
    super(options);
    const context = { cwd: this.folder, gitRoot: this.folder, branch: options.branch ?? 'main' };
    this.add('session.start', { sessionId: this.sessionId, copilotVersion: '1.0.102', context });
  }

  /** Where the client keeps it, below the home folder. */
  get path(): string {
    return `.copilot/session-state/${this.sessionId}/events.jsonl`;
  }

  add(type: string, data: Fields = {}): this {
    this.records.push({ type, data, agentId: this.agentId, id: this.nextId(), timestamp: this.tick() });
    return this;
  }

  prompt(content: string, fields: Fields = {}): this {
    return this.add('user.message', { content, delivery: 'idle', ...fields });
  }

  reply(content: string): this {
    return this.add('assistant.message', { content, toolRequests: [] }).add('assistant.turn_end');
  }

  interrupt(): this {
    return this.add('abort', { reason: 'user_initiated' });
  }

  /** A tool call with no result yet. Returns its id. */
  call(toolName: string, input: unknown, fields: Fields = {}): string {
    const toolCallId = `call_${this.nextId()}`;
    this.add('assistant.message', { content: '', toolRequests: [{ toolCallId, name: toolName }] });
    this.add('tool.execution_start', { toolCallId, toolName, arguments: input, ...fields });
    return toolCallId;
  }

  result(toolCallId: string, content: string, fields: Fields = {}): this {
    this.add('tool.execution_complete', { toolCallId, success: true, result: { content }, ...fields });
    return this.add('assistant.turn_end');
  }

  tool(name: string, input: unknown, content: string, fields: Fields = {}): this {
    return this.result(this.call(name, input), content, fields);
  }

  failed(name: string, input: unknown, message: string, code = 'failure', fields: Fields = {}): this {
    return this.tool(name, input, '', { success: false, result: undefined, error: { message, code }, ...fields });
  }

  bash(command: string, output = '', exitCode = 0): this {
    const content = `${output}\n<shellId: 0 completed with exit code ${exitCode}>`;
    return this.tool('bash', { command }, content, { shellExecution: { exitCode } });
  }

  background(command: string, shellId = 'b1'): this {
    return this.tool('bash', { command, mode: 'async' }, `<command started in background with shellId: ${shellId}>`);
  }

  read(path: string, text = '', range?: [number, number]): this {
    const shown = range
      ? text
          .split('\n')
          .slice(range[0] - 1, range[1])
          .join('\n')
      : text;
    return this.tool('view', { path: this.resolve(path), view_range: range }, shown);
  }

  write(path: string, content = ''): this {
    const fileEdits = [{ path: this.resolve(path), kind: 'create' }];
    return this.tool('create', { path: this.resolve(path), file_text: content }, 'Created file', { fileEdits });
  }

  edit(path: string, oldString = 'old', newString = 'new'): this {
    const input = { path: this.resolve(path), old_str: oldString, new_str: newString };
    const result = {
      content: 'File updated with changes.',
      detailedContent: `@@ -1 +1 @@\n-${oldString}\n+${newString}\n`,
    };
    return this.tool('edit', input, '', { result, fileEdits: [{ path: input.path, kind: 'edit' }] });
  }

  sql(query: string): this {
    return this.tool('sql', { description: 'Track todos', query }, '1 row(s) changed.');
  }

  todos(statusByTitle: Record<string, 'pending' | 'in_progress' | 'completed'>): this {
    const rows = Object.entries(statusByTitle).map(
      ([title, status], id) =>
        `('${id}', '${title.replaceAll("'", "''")}', '${status === 'completed' ? 'done' : status}')`,
    );
    return this.sql(`DELETE FROM todos; INSERT INTO todos (id, title, status) VALUES ${rows.join(', ')}`);
  }

  /** A foreground subagent, whose `work` is logged in this same file. */
  subagent(description: string, report: string, work: (session: this) => unknown = () => {}): this {
    const id = this.call('task', { description, prompt: description, mode: 'sync' });
    this.agentId = this.nextId();
    work(this.prompt(description, { source: `agent-${this.sessionId}` }));
    this.reply(report).add('subagent.completed', { toolCallId: id });
    this.agentId = undefined;
    return this.result(id, report);
  }

  compaction(summaryContent = 'Work so far.'): this {
    return this.add('session.compaction_start').add('session.compaction_complete', { success: true, summaryContent });
  }
}

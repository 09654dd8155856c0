import { type BuilderOptions, type Fields, SessionBuilder, START } from './session-builder.ts';

type TodoStatus = 'pending' | 'in_progress' | 'completed';

export interface SessionOptions extends BuilderOptions {
  branch?: string;
  /** Writes the format of 0.145.0 and before. */
  legacy?: boolean;
  /** Calls tools one by one, and not from scripts. */
  direct?: boolean;
  /** More fields for the first record. */
  meta?: Fields;
  /** For a file that takes up another's history. */
  continues?: { fileId: string; ordinal: number };
}

/** An id that opens with its time, as Codex's do. */
function idAt(time: number): string {
  return time.toString(16).padStart(12, '0').replace(/^.{8}/, '$&-').concat('-7000-8000-00000000c0de');
}

export function codexSession(options: SessionOptions = {}): CodexSession {
  return new CodexSession(options);
}

/** Builds a Codex rollout. Relative paths are taken from the session's folder. */
export class CodexSession extends SessionBuilder {
  /** Where Codex would keep it, below its home. */
  readonly file: string;
  private readonly fileId: string;
  private readonly prompts: string[] = [];
  private readonly turnStarts: number[] = [];
  private turnId = '';

  constructor(private readonly options: SessionOptions) {
    super({ ...options, sessionId: options.sessionId ?? idAt(new Date(options.start ?? START).getTime()) });
    const { legacy, continues, branch = 'main' } = options;
    this.fileId = continues?.fileId ?? this.sessionId;
    const time = new Date(this.now).toISOString().slice(0, 19).replaceAll(':', '-');
    const ids = [...new Set([this.sessionId, this.fileId])].join('_');
    this.file = `sessions/${time.slice(0, 10).replaceAll('-', '/')}/rollout-${time}-${ids}.jsonl`;
    const format = legacy ? { cli_version: '0.145.0' } : { cli_version: '0.177.4', history_mode: 'paginated' };
    const meta = { id: this.sessionId, cwd: this.folder, source: 'cli', ...format, git: { branch }, ...options.meta };
    this.add('session_meta', meta);
  }

  add(type: string, payload: Fields): this {
    const ordinal = this.options.legacy ? undefined : this.ordinal();
    this.records.push({ timestamp: this.tick(), ordinal, type, payload });
    return this;
  }

  event(type: string, fields: Fields = {}): this {
    return this.add('event_msg', { type, turn_id: this.turnId, ...fields });
  }

  item(type: string, fields: Fields): this {
    return this.event('item_completed', { item: { type, ...fields } });
  }

  /** Text in the user's role, as the model gets it. */
  inject(text: string): this {
    return this.add('response_item', { type: 'message', role: 'user', content: [{ type: 'input_text', text }] });
  }

  startTurn(): this {
    this.turnId = idAt(this.now);
    return this.event('task_started').add('turn_context', { turn_id: this.turnId, cwd: this.folder });
  }

  prompt(text: string): this {
    this.turnStarts.push(this.ordinal());
    return this.startTurn().queued(text);
  }

  /** A message typed while the agent works. */
  queued(text: string): this {
    this.prompts.push(text);
    this.inject(text);
    if (this.options.legacy) return this.event('user_message', { message: text });
    return this.item('UserMessage', { content: [{ type: 'text', text }] });
  }

  /** The words that end a turn. */
  reply(text: string): this {
    if (this.options.legacy) this.event('agent_message', { message: text });
    else this.item('AgentMessage', { content: [{ type: 'Text', text }], phase: 'final_answer' });
    return this.event('task_complete', { last_agent_message: text });
  }

  interrupt(): this {
    return this.inject('<turn_aborted>\nThe user interrupted.\n</turn_aborted>').event('turn_aborted');
  }

  /** A direct call with no output yet: text for a custom tool, else JSON arguments. Returns its id. */
  call(name: string, input: Fields | string): string {
    const call_id = `call_${this.now.toString(36)}`;
    const fields =
      typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) };
    this.add('response_item', { ...fields, name, call_id });
    return call_id;
  }

  result(call_id: string, output: string | string[]): this {
    const parts = typeof output === 'string' ? output : output.map((text) => ({ type: 'input_text', text }));
    return this.add('response_item', { type: 'function_call_output', call_id, output: parts });
  }

  tool(name: string, input: Fields | string, output: string | string[]): this {
    return this.result(this.call(name, input), output);
  }

  /** A script that ends well, and what it printed. */
  script(source: string, ...printed: string[]): this {
    return this.tool('exec', source, ['Script completed\nWall time 0.1 seconds\nOutput:\n', ...printed]);
  }

  /** The item of a command that has exited. */
  exited(id: string, line: string, output: string, exit_code: number, fields: Fields = {}): this {
    const [command, cwd] = [['/bin/bash', '-lc', line], `file://${encodeURI(this.folder)}`];
    return this.item('CommandExecution', { id, command, cwd, aggregated_output: output, exit_code, ...fields });
  }

  bash(cmd: string, output = '', exitCode = 0): this {
    const direct = `Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`;
    return this.use('exec_command', { cmd }, [direct, { exit_code: exitCode, output }], (id) => {
      if (!this.options.legacy) this.exited(id, cmd, output, exitCode);
    });
  }

  /** Reads the whole of `text`, or only the lines in `range`. */
  read(path: string, text = '', range?: [number, number]): this {
    if (!range) return this.bash(`cat ${path}`, text);
    const lines = text.split('\n').slice(range[0] - 1, range[1]);
    return this.bash(`sed -n '${range.join(',')}p' ${path}`, lines.join('\n'));
  }

  /** Creates a file. */
  write(path: string, content = ''): this {
    return this.patch(path, `Add File: ${path}\n${content.replace(/^/gm, '+')}`, { type: 'add', content });
  }

  edit(path: string, oldString = 'old', newString = 'new'): this {
    const lines = `${oldString.replace(/^/gm, '-')}\n${newString.replace(/^/gm, '+')}`;
    const change = { type: 'update', unified_diff: `@@ -1 +1 @@\n${lines}\n`, move_path: null };
    return this.patch(path, `Update File: ${path}\n@@\n${lines}`, change);
  }

  todos(statusByTitle: Record<string, TodoStatus>): this {
    const plan = Object.entries(statusByTitle).map(([step, status]) => ({ step, status }));
    return this.use('update_plan', { plan }, ['Plan updated', {}], () => {});
  }

  /** A finished compaction, which keeps the newest `kept` prompts. */
  compaction(summary = 'Work so far.', kept = this.prompts.length): this {
    const texts = [...this.prompts.slice(this.prompts.length - kept), '<environment_context>\n</environment_context>'];
    const history = texts.map((text) => ({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] }));
    return this.add('compacted', { message: summary, replacement_history: history });
  }

  /** The file that Codex starts when the newest turns are undone. */
  revert(turns = 1): CodexSession {
    return this.next(this.turnStarts.at(-turns) ?? 0, this.sessionId);
  }

  fork(): CodexSession {
    return this.next(this.ordinal(), idAt(this.now));
  }

  /** A subagent's file, which opens with a copy of this one. */
  child(): CodexSession {
    const source = { subagent: { thread_spawn: { parent_thread_id: this.sessionId, depth: 1 } } };
    const child = codexSession({ ...this.options, sessionId: idAt(this.now), start: this.now, meta: { source } });
    child.records.push(...this.records);
    return child.startTurn();
  }

  private ordinal(): number {
    return (this.options.continues?.ordinal ?? 0) + this.records.length;
  }

  private next(ordinal: number, sessionId: string): CodexSession {
    const end_byte_offset = Buffer.byteLength(
      this.toString(this.records.filter((old) => Number(old.ordinal) < ordinal)),
    );
    const meta = { history_base: { thread_id: this.fileId, end_ordinal_exclusive: ordinal, end_byte_offset } };
    const continues = { fileId: idAt(this.now), ordinal };
    return codexSession({ ...this.options, sessionId, start: this.now, meta, continues });
  }

  private patch(path: string, body: string, change: Fields): this {
    const changes = { [this.resolve(path)]: change };
    const direct = `Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\nM ${path}\n`;
    return this.use('apply_patch', `*** Begin Patch\n*** ${body}\n*** End Patch`, [direct, {}], (id) => {
      if (this.options.legacy) this.event('patch_apply_end', { call_id: id, success: true, changes });
      else this.item('FileChange', { id, changes, status: 'completed' });
    });
  }

  private use(
    tool: string,
    input: Fields | string,
    [direct, printed]: [string, Fields],
    log: (id: string) => void,
  ): this {
    const isDirect = this.options.direct;
    const id = isDirect
      ? this.call(tool, input)
      : this.call('exec', `text(await tools.${tool}(${JSON.stringify(input)}));`);
    log(isDirect ? id : `exec-${id}`);
    return this.result(
      id,
      isDirect ? direct : ['Script completed\nWall time 0.1 seconds\nOutput:\n', JSON.stringify(printed)],
    );
  }
}

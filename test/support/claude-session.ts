import { createHash } from 'node:crypto';

import { type BuilderOptions, type Fields, SessionBuilder } from './session-builder.ts';

type TodoStatus = 'pending' | 'in_progress' | 'completed';

export interface SessionOptions extends BuilderOptions {
  branch?: string;
  version?: string;
  /** Makes this a subagent's own file. */
  agentId?: string;
}

export function claudeSession(options: SessionOptions = {}): ClaudeSession {
  return new ClaudeSession(options);
}

/** Builds a Claude Code transcript. Relative paths are taken from the current folder. */
export class ClaudeSession extends SessionBuilder {
  private readonly common: Fields;
  private readonly promptParents: (string | null)[] = [];
  private readonly jobs = new Map<string, string>();
  private parent: string | null = null;

  constructor(options: SessionOptions) {
    super(options);
    const { branch = 'main', version = '2.1.358', agentId } = options;
    this.common = {
      agentId,
      userType: 'external',
      cwd: this.folder,
      sessionId: this.sessionId,
      version,
      gitBranch: branch,
    };
  }

  /** Any conversation record, chained to the one before it. */
  add(fields: Fields): this {
    const uuid = this.nextId().replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
    const isSidechain = this.common.agentId !== undefined;
    this.records.push({
      parentUuid: this.parent,
      isSidechain,
      ...fields,
      uuid,
      timestamp: this.tick(),
      ...this.common,
    });
    this.parent = uuid;
    return this;
  }

  moveTo({ folder = this.folder, branch = this.common.gitBranch }: { folder?: string; branch?: unknown }): this {
    this.folder = folder;
    Object.assign(this.common, { cwd: folder, gitBranch: branch });
    return this;
  }

  user(content: unknown, fields: Fields = {}): this {
    return this.add({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  assistant(block: Fields, stopReason: string | null = 'tool_use'): this {
    const id = `msg_${this.nextId().slice(0, 24)}`;
    const message = { id, role: 'assistant', model: 'claude-opus-5-6', content: [block], stop_reason: stopReason };
    return this.add({ type: 'assistant', message });
  }

  attachment(attachment: Fields): this {
    return this.add({ type: 'attachment', attachment });
  }

  queueOperation(operation: string, content?: string): this {
    this.records.push({
      type: 'queue-operation',
      operation,
      timestamp: this.tick(),
      sessionId: this.sessionId,
      content,
    });
    return this;
  }

  prompt(text: string, fields: Fields = {}): this {
    this.promptParents.push(this.parent);
    return this.user(text, { origin: { kind: 'human' }, promptSource: 'typed', ...fields });
  }

  /** A message typed while the agent works. */
  queued(text: string): this {
    this.queueOperation('enqueue', text).queueOperation('remove', text);
    return this.attachment({ type: 'queued_command', prompt: text, commandMode: 'prompt', origin: { kind: 'human' } });
  }

  /** Words in the middle of a turn. */
  say(text: string): this {
    return this.assistant({ type: 'text', text });
  }

  /** The words that end a turn. */
  reply(text: string): this {
    return this.assistant({ type: 'text', text }, 'end_turn').add({ type: 'system', subtype: 'turn_duration' });
  }

  interrupt(): this {
    return this.user([{ type: 'text', text: '[Request interrupted by user]' }]);
  }

  /** A tool call with no result yet. Returns its id. */
  call(name: string, input: Fields): string {
    const id = `toolu_${this.nextId().slice(0, 24)}`;
    this.assistant({ type: 'tool_use', id, name, input });
    return id;
  }

  result(id: string, content: string, toolUseResult?: unknown): this {
    return this.user([{ type: 'tool_result', tool_use_id: id, content }], { toolUseResult });
  }

  tool(name: string, input: Fields, content: string, toolUseResult?: unknown): this {
    return this.result(this.call(name, input), content, toolUseResult);
  }

  failed(name: string, input: Fields, content: string, fields: Fields = {}): this {
    const block = { type: 'tool_result', tool_use_id: this.call(name, input), content, is_error: true };
    return this.user([block], { toolUseResult: `Error: ${content}`, ...fields });
  }

  refused(name: string, input: Fields, reason?: string): this {
    const content = `The user doesn't want to proceed with this tool use.${reason ? ` the user said:\n${reason}` : ''}`;
    return this.failed(name, input, content, { toolDenialKind: 'user-rejected', userFeedback: reason });
  }

  bash(command: string, output = '', exitCode = 0): this {
    if (exitCode !== 0) return this.failed('Bash', { command }, `Exit code ${exitCode}\n${output}`);
    return this.tool('Bash', { command }, output, { stdout: output, stderr: '', interrupted: false, isImage: false });
  }

  /** Reads the whole of `text`, or only the lines in `range`. */
  read(path: string, text = '', range?: [number, number]): this {
    const filePath = this.resolve(path);
    const all = text.split('\n');
    const [startLine, last] = range ?? [1, all.length];
    const lines = all.slice(startLine - 1, last);
    const numLines = last - startLine + 1;
    const totalLines = range ? Math.max(all.length, last + 1) : all.length;
    const input = { file_path: filePath, ...(range && { offset: startLine, limit: numLines }) };
    const shown = lines.map((line, index) => `${startLine + index}\t${line}`).join('\n');
    const file = { filePath, content: lines.join('\n'), numLines, startLine, totalLines };
    return this.tool('Read', input, shown, { type: 'text', file });
  }

  /** Creates a file. */
  write(path: string, content = ''): this {
    const filePath = this.resolve(path);
    const details = { type: 'create', filePath, content, structuredPatch: [], originalFile: null };
    return this.tool('Write', { file_path: filePath, content }, `File created successfully at: ${filePath}`, details);
  }

  /** `originalFile` is the whole file before the edit; without it the edit is at line 1 of an unknown text. */
  edit(path: string, oldString = 'old', newString = 'new', originalFile: string | null = null): this {
    const filePath = this.resolve(path);
    const newStart = originalFile?.slice(0, originalFile.indexOf(oldString)).split('\n').length ?? 1;
    const lines = [oldString.replace(/^/gm, '-'), newString.replace(/^/gm, '+')].flatMap((side) => side.split('\n'));
    const structuredPatch = [{ oldStart: newStart, newStart, lines }];
    const input = { file_path: filePath, old_string: oldString, new_string: newString };
    const details = { filePath, oldString, newString, originalFile, structuredPatch, replaceAll: false };
    return this.tool('Edit', input, `The file ${filePath} has been updated successfully.`, details);
  }

  todos(statusByTitle: Record<string, TodoStatus>): this {
    const todos = Object.entries(statusByTitle).map(([content, status]) => ({ content, status, activeForm: content }));
    return this.tool('TodoWrite', { todos }, 'Todos have been modified.', { oldTodos: [], newTodos: todos });
  }

  answer(question: string, answer: string): this {
    const questions = [{ question }];
    return this.tool('AskUserQuestion', { questions }, 'Answered.', { questions, answers: { [question]: answer } });
  }

  /** A foreground subagent that finishes with `report`; without one, a background subagent that is still running. */
  subagent(description: string, report?: string, agentId = 'a1b2c3d'): this {
    const id = this.call('Agent', { description, prompt: description, subagent_type: 'general-purpose' });
    if (report !== undefined) {
      return this.result(id, report, { status: 'completed', agentId, content: [{ type: 'text', text: report }] });
    }
    this.jobs.set(agentId, id);
    return this.result(id, 'Async agent launched.', { isAsync: true, status: 'async_launched', agentId });
  }

  background(command: string, jobId = 'b1'): this {
    const id = this.call('Bash', { command, run_in_background: true });
    this.jobs.set(jobId, id);
    const content = `Command running in background with ID: ${jobId}. Output is being written to: /tmp/tasks/${jobId}.output`;
    return this.result(id, content, { stdout: '', stderr: '', interrupted: false, backgroundTaskId: jobId });
  }

  /** Ends a background command with an exit code, or a background subagent with its report. */
  finish(jobId = 'b1', ending: number | string = 0): this {
    const status = typeof ending === 'number' && ending !== 0 ? 'failed' : 'completed';
    const outcome =
      typeof ending === 'number'
        ? `<summary>Background command "job" ${status} (exit code ${ending})</summary>`
        : `<summary>Agent "job" finished</summary>\n<result>${ending}</result>`;
    const prompt = `<task-notification>\n<task-id>${jobId}</task-id>\n<tool-use-id>${this.jobs.get(jobId)}</tool-use-id>\n<status>${status}</status>\n${outcome}\n</task-notification>`;
    this.queueOperation('enqueue', prompt).queueOperation('remove', prompt);
    return this.attachment({ type: 'queued_command', prompt, commandMode: 'task-notification' });
  }

  /** A finished compaction. The hook after a compaction runs before these records are on disk. */
  compaction(summary = 'Work so far.', trigger: 'auto' | 'manual' = 'auto'): this {
    const boundary = { type: 'system', subtype: 'compact_boundary', compactMetadata: { trigger } };
    this.add({ ...boundary, parentUuid: null, logicalParentUuid: this.parent });
    const text = `This session is being continued from a previous conversation that ran out of context.\n\n${summary}`;
    return this.user(text, { isCompactSummary: true });
  }

  /** Undoes the newest turns. As in the client, it shows only once the next prompt is added. */
  rewind(turns = 1): this {
    this.parent = this.promptParents.splice(-turns)[0] ?? null;
    return this;
  }

  protected override nextId(): string {
    return createHash('sha1')
      .update(`${this.sessionId} ${String(this.common.agentId)} ${this.count++}`)
      .digest('hex');
  }
}

// Follows a command from start to end. An item, the call's output or a later poll may report the end, which counts once.

import { unescape as unescapeUrl } from 'node:querystring';
import type { EventBody } from '../../record/events.ts';
import { namesSecretFile } from '../../secrets/output.ts';
import { createRedactor } from '../../secrets/redact.ts';
import type { ShellCommand } from '../../shell/effects.ts';
import { toolFailureIn } from '../../shell/outcome/decisive-line.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asNumber, asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import { remember, takeFrom } from '../shared/reader.ts';
import { wasKilled } from '../shared/results.ts';
import { usualDialect } from '../shared/tools.ts';
import type { Command, Memory } from './memory.ts';
import { directReport, isTruncated, type ProcessReport } from './outputs.ts';

/** As many processes as Codex keeps open. */
const COMMANDS = 64;
const EXCERPT_END = 1200;
const CUT = '\n... command output truncated ...\n';
const redact = createRedactor([]);

function folderOf(memory: Memory, place: string): string {
  if (!URL.canParse(place) || !place.startsWith('file:')) return resolvePath(memory.folder, place);
  return resolvePath('', unescapeUrl(new URL(place).pathname).replace(/^\/(?=[A-Za-z]:)/, ''));
}

/** From a call's arguments or an item, which give a line, or a program and its arguments. */
export function shellCommandIn(memory: Memory, fields: JsonObject): ShellCommand | undefined {
  const given = fields.cmd ?? fields.command;
  const words = Array.isArray(given) ? given.map(asText) : [];
  const isWrapped =
    /^(?:-l?c|-Command|\/c)$/i.test(words.at(-2) ?? '') && /(?:sh|shell|cmd)(?:\.exe)?$/i.test(words[0] ?? '');
  const line = asString(given) ?? (isWrapped ? words.at(-1) : words.map(shellQuote).join(' '));
  if (!line) return undefined;
  const folder = folderOf(memory, asText(fields.workdir ?? fields.working_directory ?? fields.cwd));
  const shell = isWrapped ? words[0] : asString(fields.shell);
  if (!shell) return { line, folder, dialect: usualDialect(folder) };
  return { line, folder, dialect: /pwsh|powershell/i.test(shell) ? 'powershell' : 'posix' };
}

export function startCommand(memory: Memory, callId: string, command: ShellCommand): EventBody {
  const hidesOutput = (!memory.paginated && namesSecretFile(command.line)) || undefined;
  remember(memory.commands, { callId, checksum: checksumOf(command.line), hidesOutput }, COMMANDS);
  return { kind: 'command', callId, ...command };
}

export function forget(memory: Memory, command: Command): void {
  takeFrom(memory.commands, (open) => open === command);
}

function resultOf(callId: string, { output, exitCode, cutShort, truncated }: ProcessReport): EventBody {
  // -1 is a process that Codex ended, and 124 one that ran out of time.
  const isCut = cutShort || exitCode === -1 || exitCode === 124 || wasKilled(exitCode);
  return { kind: 'result', callId, output, exitCode, cutShort: isCut, truncated: truncated || isTruncated(output) };
}

function excerptOf(output: string): string {
  const text = redact(output);
  if (text.length <= 2 * EXCERPT_END + CUT.length) return text;
  const [start, end] = [text.slice(0, EXCERPT_END), text.slice(-EXCERPT_END)];
  return (
    start.slice(0, Math.max(0, start.lastIndexOf('\n'))) +
    CUT +
    toolFailureIn(text.slice(0, -EXCERPT_END)) +
    end.slice(end.indexOf('\n') + 1)
  );
}

/** Applies one report to a running command. No report means that the command never ran. */
export function advance(memory: Memory, command: Command | undefined, report: ProcessReport | undefined): EventBody[] {
  if (!command) return [];
  const { callId } = command;
  const output = (command.excerpt ?? '') + (report?.output ?? '');
  if (report?.jobId) {
    if (!memory.paginated) command.excerpt = command.hidesOutput ? output && CUT : excerptOf(output);
    if (command.jobId) return [];
    command.jobId = report.jobId;
    return [{ kind: 'background', callId, jobId: report.jobId, printed: output.trim() !== '' || undefined }];
  }
  forget(memory, command);
  // An interrupted command runs on, and its item may yet say how it ended.
  if (!report?.cutShort) remember(memory.ended, callId, COMMANDS);
  return [report ? resultOf(callId, { ...report, output }) : { kind: 'refused', callId }];
}

export function commandWith(memory: Memory, key: 'callId' | 'jobId', id: string | undefined): Command | undefined {
  return id === undefined ? undefined : memory.commands.findLast((command) => command[key] === id);
}

export function readPoll(memory: Memory, jobId: string, text: string): EventBody[] {
  const command = commandWith(memory, 'jobId', jobId);
  if (text.includes('failed: Unknown process id')) return advance(memory, command, { output: '', cutShort: true });
  const report = directReport(text);
  // Interrupting a poll leaves the process running.
  return report && !report.cutShort ? advance(memory, command, report) : [];
}

/** Logged when a command exits, with all its output. The item of a script's command has an id of its own. */
export function readCommandItem(memory: Memory, item: JsonObject): EventBody[] {
  const id = asString(item.id);
  const shell = shellCommandIn(memory, item);
  if (!id || !shell || memory.ended.includes(id) || item.source === 'unified_exec_interaction') return [];
  const byUser = item.source === 'user_shell';
  const checksum = checksumOf(shell.line);
  const alike = memory.commands.filter((open) => !byUser && open.checksum === checksum && id.startsWith('exec-'));
  const known =
    commandWith(memory, 'callId', id) ?? alike.find(({ jobId }) => jobId === item.process_id) ?? alike.at(-1);
  const report = { output: asText(item.aggregated_output), exitCode: asNumber(item.exit_code) };
  if (known) known.excerpt = undefined;
  const ending = advance(memory, known ?? { callId: id }, item.status === 'declined' ? undefined : report);
  return known ? ending : [{ kind: 'command', callId: id, ...shell, byUser }, ...ending];
}

/** `!command` in a legacy file. */
export function readUserShell(memory: Memory, text: string): EventBody[] {
  const [, line, result = ''] =
    /^<user_shell_command>\n<command>\n(.*?)\n<\/command>\n<result>\n(.*)/s.exec(text) ?? [];
  const shell = shellCommandIn(memory, { cmd: line });
  const report = directReport(result.slice(0, result.lastIndexOf('\n</result>')));
  if (!shell || !report) return [];
  const callId = `user-shell-${memory.at}`;
  return [{ kind: 'command', callId, ...shell, byUser: true }, resultOf(callId, report)];
}

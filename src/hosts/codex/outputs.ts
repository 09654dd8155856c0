// The forms in which Codex tells the model how a command went.
import { asNumber, asObject, asString, parseJson } from '../../text/json.ts';

/** What one call or poll reported about a process. With a `jobId`, the process is still running. */
export interface ProcessReport {
  output: string;
  exitCode?: number;
  jobId?: string;
  cutShort?: boolean;
  truncated?: boolean;
}

const TRUNCATION =
  /…\d+ (?:tokens|chars|bytes) truncated…|^Warning: truncated output|^\.\.\. command output truncated|^\[\.\.\. omitted \d+|^\[Code Mode session output limit/m;
const HEADER = /^(?:Chunk ID|Wall time|Exit code): /m;
const ABORTED = /^(?:Wall time: .*\n)?aborted(?: by user|$)/;

export function isTruncated(text: string): boolean {
  return TRUNCATION.test(text);
}

export function wasAborted(text: string): boolean {
  return ABORTED.test(text);
}

/** The result of `exec_command` or `write_stdin` as a script prints it. */
export function printedReport(text: string): ProcessReport | undefined {
  const result = asObject(text.startsWith('{') ? parseJson(text) : undefined);
  const [output, exitCode] = [asString(result.output), asNumber(result.exit_code)];
  const jobId = asNumber(result.session_id)?.toString();
  return output === undefined || (exitCode === undefined && !jobId) ? undefined : { output, exitCode, jobId };
}

/** The sandbox stopped a command part of the way. Its result comes as a Rust value, quoted once or twice. */
function deniedReport(text: string): ProcessReport | undefined {
  const exitCode = /(?:Sandbox\(Denied|SandboxDenied) \{.*?exit_code: (-?\d+)/s.exec(text.slice(0, 1 << 16))?.[1];
  if (exitCode === undefined) return undefined;
  const output = /aggregated_output: StreamOutput \{ text: \\*"(.*)/s.exec(text)?.[1]?.split('", truncated_after')[0];
  const plain = (output ?? '').replaceAll('\\\\', '\\').replaceAll('\\\\', '\\').replaceAll('\\n', '\n');
  return { output: plain.replaceAll('\\t', '\t').replace(/\\$/, ''), exitCode: Number(exitCode) };
}

/** The output of a direct call. Undefined when it holds no sign that a command ran. */
export function directReport(text: string): ProcessReport | undefined {
  if (text.startsWith('{')) {
    const { output, metadata } = asObject(parseJson(text));
    return typeof output === 'string' ? { output, exitCode: asNumber(asObject(metadata).exit_code) } : undefined;
  }
  if (wasAborted(text)) return { output: '', cutShort: true };
  // Some releases repeat the command first, and it may hold anything.
  const start = text.startsWith('Command: ') ? text.indexOf('\nChunk ID: ') + 1 : 0;
  const end = text.indexOf('\nOutput:', start);
  const header = text.slice(start, Math.max(start, end));
  if (header.search(HEADER) !== 0) return deniedReport(text);
  const exitCode = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  return {
    output: text.slice(end + '\nOutput:\n'.length),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    jobId: /^Process running with session ID (\d+)/m.exec(header)?.[1],
  };
}

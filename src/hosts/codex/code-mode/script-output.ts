// A script's output is a heading, then one part for each time that it printed.
import type { EventBody } from '../../../record/events.ts';
import { asObjects, asText } from '../../../text/json.ts';
import { advance, commandWith, forget } from '../commands.ts';
import type { Memory, Script, ScriptStep } from '../memory.ts';
import { type ProcessReport, printedReport } from '../outputs.ts';

const EXIT_LABEL = /^\W{0,9}exit(?:[ _]?code)?[\s:=]{1,3}(-?\d+|undefined)\W{0,9}$/i;
const JOB_LABEL = /^\W{0,9}session(?:[ _]?id)?[\s:=]{1,3}(\d+|undefined)\W{0,9}$/i;
/** The id of a process that the script did not print. */
const UNNAMED_JOB = 'unknown';

/** What was printed for one step: its whole result, or its output with a label such as `exit: 1` beside it. */
function reportIn(parts: string[], { shows, printedEarly }: Script): ProcessReport {
  const whole = parts.map(printedReport).find(Boolean);
  if (whole) return whole;
  const report: ProcessReport = { output: '' };
  const texts = parts.filter((part) => {
    const [exitCode, jobId] = [shows.exitCode && EXIT_LABEL.exec(part)?.[1], shows.jobId && JOB_LABEL.exec(part)?.[1]];
    if (exitCode && exitCode !== 'undefined') report.exitCode = Number(exitCode);
    if (jobId && jobId !== 'undefined') report.jobId = jobId;
    return !exitCode && !jobId;
  });
  return { ...report, output: texts.join('\n'), truncated: printedEarly || texts.length > 1 || !shows.wholeOutput };
}

/** One report for each step. None when there is no telling whose output is whose. */
function reportsOf(script: Script, parts: string[]): ProcessReport[] {
  const { steps } = script;
  if (!steps.every(({ sure }) => sure) || (script.printedEarly && steps.length > 1)) return [];
  const whole = parts.flatMap((part) => printedReport(part) ?? []);
  if (whole.length === steps.length) return whole;
  const each = parts.length / steps.length;
  if (!Number.isInteger(each) || whole.length > 0) return [];
  return steps.map((_, index) => reportIn(parts.slice(index * each, (index + 1) * each), script));
}

function settleLegacy(
  memory: Memory,
  script: Script,
  step: ScriptStep,
  report: ProcessReport | undefined,
): EventBody[] {
  const command = commandWith(memory, 'callId', step.callId) ?? commandWith(memory, 'jobId', step.jobId);
  if (!command) return [];
  // The process has exited if the script would have printed its id and printed only its output, or came back early.
  const lacksJobId = script.shows.jobId && report?.truncated === false;
  const hasEnded = report?.exitCode !== undefined || lacksJobId || memory.at - script.startedAt < step.waitsMs;
  if (report?.jobId || (report && hasEnded)) return advance(memory, command, report);
  if (report && command.jobId) return advance(memory, command, { ...report, jobId: command.jobId });
  if (step.sure && hasEnded) return advance(memory, command, { output: '', truncated: true });
  if (!command.jobId) forget(memory, command);
  return [];
}

/** A command that has no item by the end of its script is still running. */
function settlePaginated(memory: Memory, step: ScriptStep, report: ProcessReport | undefined): EventBody[] {
  return advance(memory, commandWith(memory, 'callId', step.callId), {
    output: '',
    jobId: report?.jobId ?? UNNAMED_JOB,
  });
}

/** The script broke off. If its only command was rejected, that command never ran. Otherwise the commands' outcomes are unknown. */
function breakOff(memory: Memory, { steps }: Script, error: string): EventBody[] {
  return steps.flatMap(({ callId, jobId }) => {
    if (error.includes(`Unknown process id ${jobId}`))
      return advance(memory, commandWith(memory, 'jobId', jobId), { output: '', cutShort: true });
    const command = commandWith(memory, 'callId', callId);
    const neverRan = memory.paginated || (steps.length === 1 && /SyntaxError|[Rr]ejected|blocked by/.test(error));
    return neverRan ? advance(memory, command, undefined) : [];
  });
}

export function readScriptOutput(memory: Memory, script: Script, output: unknown): EventBody[] {
  const [first = '', ...rest] =
    typeof output === 'string' ? [output] : asObjects(output).map(({ text }) => asText(text));
  const [heading = '', ...inline] = first.split('\nOutput:\n');
  const parts = [...(inline.join('') ? [inline.join('\nOutput:\n')] : []), ...rest];
  const cellId = /^Script running with cell ID (\S+)/.exec(heading)?.[1];
  if (cellId) {
    memory.calls.push({ ...script, cellId, printedEarly: script.printedEarly || parts.length > 0 });
    return [];
  }
  if (heading.startsWith('Script failed')) return breakOff(memory, script, parts.at(-1) ?? '');
  // Interrupted: its commands may run on, and have no result until an item says so.
  if (!heading.startsWith('Script completed')) return [];
  const reports = reportsOf(script, parts);
  const events = script.steps.flatMap((step, index) =>
    memory.paginated
      ? settlePaginated(memory, step, reports[index])
      : settleLegacy(memory, script, step, reports[index]),
  );
  return script.plan ? [...events, { kind: 'todos', items: script.plan }] : events;
}

// What an MCP tool's answer says: prose, JSON, or JSON after prose.
import { asNumber, asObject, asString, isObject, type JsonObject, parseJson } from '../../text/json.ts';
import { readAddress } from './addresses.ts';

export interface Reply {
  /** Many servers report a failure in an ordinary reply. */
  problem?: string;
  receipt?: string;
  repository?: string;
  /** It says that it was a dry run, or that there was nothing to change. */
  changedNothing: boolean;
  /** It says that a merge will happen later. */
  queued: boolean;
}

const SCANNED = 100_000;
const MOST_LINES = 20;
/** The keys under which servers wrap their answer. */
const ENVELOPES = ['structuredContent', 'result', 'data', 'issue', 'pull_request', 'pullRequest', 'merge_request'];
const PROSE_PROBLEM =
  /^\W{0,4}(?:(?:mcp |tool |api |http |validation )?error\b|\w+(?:Error|Exception):|fail(?:ed|ure)\b|(?:could not|couldn't|cannot|unable to) |(?:\w+ ){1,3}failed(?::| with\b|\.?$)|an error occurred|unauthori[sz]ed|forbidden|(?:permission|access) denied|not (?:found|authenticated|authori[sz]ed)|invalid |(?:HTTP )?[45]\d\d:? [a-z]).*/i;
const PROSE_NO_CHANGE =
  /^\W{0,4}(?:dry[ _-]?run\b|no changes\b|nothing to |(?:\S+ ){0,4}already (?:closed|open|merged|up.to.date))/i;

export function readReply(output: string): Reply {
  const text = output.slice(0, SCANNED).trim();
  const start = text.search(/^[{[]\s*["{}\]]/m);
  const prose = start < 0 ? text : text.slice(0, start);
  const objects = start < 0 ? [] : objectsIn(text.slice(start));
  const first = (pick: (object: JsonObject) => string | undefined): string | undefined =>
    objects.map(pick).find(Boolean);
  const url =
    first((object) => textOf(object, 'html_url', 'web_url', 'url', 'permalink')) ??
    /^[^{[]{0,200}?(https?:\/\/[^\s"')]+)/.exec(prose)?.[1];
  const { repository, number } = readAddress(url);
  return {
    problem: first(problemOf) ?? PROSE_PROBLEM.exec(prose.split('\n', 1)[0]?.slice(0, 400) ?? '')?.[0],
    receipt: first((object) => textOf(object, 'identifier', 'key')) ?? first(numberOf) ?? (number ? `#${number}` : url),
    repository,
    changedNothing: PROSE_NO_CHANGE.test(prose.slice(0, 400)) || objects.some(isDryRun),
    queued: objects.some((object) => object.merge_when_pipeline_succeeds === true && object.state !== 'merged'),
  };
}

/** One value, or one on each line, with what their envelopes hold. */
function objectsIn(json: string): JsonObject[] {
  const whole = parseJson(json);
  const values = whole === undefined ? linesOrLast(json) : [whole];
  const opened = (object: JsonObject): JsonObject[] => [
    object,
    ...ENVELOPES.map((key) => object[key]).filter(isObject),
  ];
  return values.filter(isObject).flatMap(opened).flatMap(opened);
}

/** A host puts the structured form on a line of its own, after a text that may be JSON on many lines. */
function linesOrLast(json: string): unknown[] {
  const last = json.lastIndexOf('\n');
  const lines = [json.slice(0, last), ...json.split('\n').slice(-MOST_LINES)];
  return lines.filter((line) => line.startsWith('{')).map(parseJson);
}

export function isDryRun(object: JsonObject): boolean {
  return ['dry_run', 'dryRun', 'validate_only', 'validateOnly'].some((key) => object[key] === true);
}

export function textOf(object: JsonObject, ...keys: string[]): string | undefined {
  return keys.map((key) => asString(object[key])).find(Boolean);
}

export function numberOf(object: JsonObject): string | undefined {
  const keys = 'number iid pullNumber pull_number pr_number issue_number issueNumber issue_iid merge_request_iid'.split(
    ' ',
  );
  const number = keys
    .map((key) => `${asNumber(object[key]) ?? asString(object[key])}`)
    .find((text) => /^\d+$/.test(text));
  return number && `#${number}`;
}

function problemOf(object: JsonObject): string | undefined {
  const error = ['error', 'errors', 'errorMessages', 'errorMessage', 'error_message']
    .map((key) => messageIn(object[key]))
    .find(Boolean);
  const status = object.status ?? object.statusCode ?? object.status_code;
  const isFlagged =
    [object.ok, object.success, object.successful].includes(false) ||
    [object.isError, object.is_error, object.error].includes(true) ||
    object.object === 'error' ||
    // A pull request also has `merged`, but no `message`.
    (object.merged === false && 'message' in object) ||
    'documentation_url' in object ||
    /^(?:[45]\d\d|error|failed|failure)$/i.test(`${asNumber(status) ?? asString(status)}`);
  return error ?? (isFlagged ? (textOf(object, 'message', 'detail') ?? 'error') : undefined);
}

/** The first words in an error, a list of errors, or errors by field. */
function messageIn(value: unknown): string | undefined {
  if (typeof value === 'string') return value || undefined;
  const [first] = Array.isArray(value) ? value : [asObject(value).message ?? Object.values(asObject(value))[0]];
  return first ? (asString(first) ?? textOf(asObject(first), 'message') ?? 'error') : undefined;
}

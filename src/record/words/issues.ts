// The issue that a call fetched from a tracker.
import type { Redact } from '../../secrets/redact.ts';
import { asObject, asString, parseJson } from '../../text/json.ts';
import type { EntryOf, Stamp } from '../entry.ts';
import type { OpenCall } from '../record.ts';
import { keptLine } from '../wording.ts';
import { partsOf } from './outline.ts';

const VIEWS = /\b(?:gh|glab) issue view (?:(?:-R|--repo) \S+ )?["']?(?:\S*\/issues\/|#)?(\d+)\b/;
const FETCHES = /^(?:\w+_)?(?:get_?(?:jira)?issue|issue_read)$/i;
const LONGEST_BODY = 20_000;

function idAskedFor(call: OpenCall): string | undefined {
  // With two things viewed in one line, there is no telling whose title is whose.
  if (call.kind === 'command') return / view .* view /s.test(call.line) ? undefined : VIEWS.exec(call.line)?.[1];
  if (call.kind !== 'mcp' || !FETCHES.test(call.tool)) return undefined;
  const { issue_number, issueIdOrKey, issue_key, id } = call.input;
  return /^(?:[A-Z]+-)?\d+$/.exec(String(issue_number ?? issueIdOrKey ?? issue_key ?? id))?.[0];
}

/** Without a terminal, `gh` and `glab` print a field to a line, then `--`, then the body. */
function contentsOf(output: string): { title?: string; body?: string } {
  const json = asObject(parseJson(output));
  const fields = { ...json, ...asObject(json.fields) };
  return {
    title: asString(fields.title ?? fields.summary) ?? /^title:\t(.+)/m.exec(output)?.[1],
    body: asString(fields.body ?? fields.description) ?? /^--\n(.*)/ms.exec(output)?.[1],
  };
}

export function issueEntry(call: OpenCall, output: string, stamp: Stamp, redact: Redact): EntryOf<'issue'> | undefined {
  const id = idAskedFor(call);
  if (!id) return undefined;
  const { title, body = '' } = contentsOf(output);
  if (!title) return undefined;
  const outline = partsOf(redact(body).slice(0, LONGEST_BODY));
  return { kind: 'issue', ...stamp, id, title: keptLine(title, redact), outline };
}

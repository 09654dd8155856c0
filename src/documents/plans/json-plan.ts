import { getNodeValue } from 'jsonc-parser';
import { Failure } from '../../runtime/failure.ts';
import { asObject, asString, isObject, type JsonObject, parseJson } from '../../text/json.ts';
import { lineAt, parseJsonc } from '../../text/jsonc.ts';
import type { Plan } from './plan.ts';
import { taskItems } from './task-objects.ts';
import { plainTitle } from './titles.ts';

export function readJsonPlan(path: string, text: string): Plan {
  if (/\.(?:jsonl|ndjson)$/i.test(path)) return readJsonLinesPlan(path, text);
  const data = parseJson(text) ?? parseLeniently(path, text);
  const { title, project, name } = asObject(data);
  const heading = asString(title ?? project ?? name);
  return { title: heading && plainTitle(heading), items: taskItems(data) };
}

function parseLeniently(path: string, text: string): unknown {
  const { tree, mistakes } = parseJsonc(text);
  const [mistake] = mistakes;
  if (mistake) throw notJson(path, lineAt(text, mistake.offset), mistake.cause);
  return tree && getNodeValue(tree);
}

/** Beads keeps one issue a line. A merge can repeat an issue, and a deleted one stays as a tombstone. */
function readJsonLinesPlan(path: string, text: string): Plan {
  const issues = new Map<unknown, { issue: JsonObject; line: number }>();
  text.split('\n').forEach((source, index) => {
    if (source.trim() === '') return;
    const issue = parseJson(source);
    if (!isObject(issue)) throw notJson(path, index + 1, 'each line must be one whole object');
    issues.set(issue.id ?? index, { issue, line: index + 1 });
  });
  const items = [...issues.values()]
    .filter(({ issue }) => asString(issue.title) && asString(issue.status) && issue.status !== 'tombstone')
    .flatMap(({ issue, line }) => {
      // Beads lets a project add statuses of its own, and all of them mean not closed.
      const known = taskItems([issue]);
      return (known.length > 0 ? known : taskItems([{ ...issue, status: 'open' }])).map((item) => ({ ...item, line }));
    });
  return { items };
}

function notJson(path: string, line: number, cause: string): Failure {
  return new Failure(`${path} is not valid JSON at line ${line}: ${cause}. Fix that line and try again.`);
}

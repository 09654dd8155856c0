import { isObject, type JsonObject } from '../text/json.ts';

export interface FrontMatter {
  data: JsonObject;
  /** The text with the front matter's lines left blank, so that line numbers still hold. */
  body: string;
}

const FENCE = /^(?:---|\.\.\.)[ \t]*$/;
const KEY = /^["']?[\w$-][\w$ .-]*["']?:(?:\s|$)/;
const PLAIN_VALUE = /^( *(?:- +)?[\w-]+: +)([^\s|>].*)$/;

/** YAML front matter of a text with plain line feeds. Never throws, and never evaluates anything. */
export async function readFrontMatter(text: string): Promise<FrontMatter> {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => line.trim() !== '');
  const rest = lines.slice(start + 1);
  // Two horizontal rules around prose are not front matter. Nor is `---js`, which gray-matter would run.
  const isOpened = lines[start]?.trimEnd() === '---' && KEY.test(rest.find((line) => /^\s*[^\s#]/.test(line)) ?? '');
  if (!isOpened) return { data: {}, body: text };

  const length = lengthOfYaml(rest);
  const yaml = rest.slice(0, length);
  const skipped = length + (FENCE.test(rest[length] ?? '') ? 1 : 0);
  const data = (await parseYaml(yaml)) ?? (await parseYaml(yaml.map(repairLine))) ?? {};
  return { data, body: '\n'.repeat(start + 1 + skipped) + rest.slice(skipped).join('\n') };
}

/** Up to the closing fence. Where that was forgotten, up to the first gap, so that the body is not swallowed. */
function lengthOfYaml(lines: string[]): number {
  const end = lines.findIndex((line) => FENCE.test(line) || /^(?:[-*+]|\d+[.)])\s+\[.\]|^[|`]/.test(line));
  if (FENCE.test(lines[end] ?? '') && !lines.slice(0, end).some((line) => line.startsWith('## '))) return end;
  const gap = lines.findIndex((line, index) => index === end || /^(?:\s*$|#)/.test(line));
  return gap === -1 ? lines.length : gap;
}

async function parseYaml(lines: string[]): Promise<JsonObject | undefined> {
  const { default: matter } = await import('gray-matter');
  // gray-matter takes quadratic time over a run of blank lines.
  const yaml = lines.filter((line) => line.trim() !== '').join('\n');
  try {
    // The fence is our own, so the language is YAML. Passing options turns off the cache, which shares results.
    const { data } = matter(`---\n${yaml}\n---\n`, { language: 'yaml' });
    return isObject(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** People indent with tabs, leave quotes open, and write `title: Fix: the thing`. */
function repairLine(line: string): string {
  const spaced = line.replace(/^[ \t]+/, (indent) => indent.replaceAll('\t', '  '));
  if (/^[^\s#-]/.test(spaced) && !KEY.test(spaced)) return '';
  const [, key, value] = PLAIN_VALUE.exec(spaced.trimEnd()) ?? [];
  if (!key || !value || /^[\w -]+$/.test(value)) return spaced;
  return key + JSON.stringify(value.replace(/^(["'])(.*?)\1?$/, '$2'));
}

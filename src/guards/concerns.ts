// The cheap look at a call's text that comes before any parser, record or git. It may say yes in vain, never no.
import type { GuardRule, Guards, RuleLists } from '../config/config.ts';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { isSecretFile } from '../secrets/files.ts';

export interface Concerns<Rule = GuardRule> {
  repeats: boolean;
  secretFiles: boolean;
  rules: Rule[];
}

/** Programs that show the text of the files that they are given. */
export const PRINTERS =
  'cat bat batcat tac nl head tail less more sed grep egrep rg cut sort strings xxd od hexdump base64 diff jq yq get-content gc type';

const PRINTS = new RegExp(`\\b(?:${PRINTERS.replaceAll(' ', '|')})\\b`, 'i');
const REMOVES = /\b(?:rm|mv|remove-item|move-item)\b/i;
const WRITES = />(?!&| ?\/dev\/null)|\b(?:tee|g?sed|perl|touch|unlink|cp|\w+-content|out-file|\w+-item)\b/i;
const LONGEST_PATH = 300;

/** A line may hold an action that is unsafe to repeat if it matches all of one row. */
const ACTION_SIGNS = [
  [/\b(?:gh|glab)\b/, /\b(?:create|new|comment|note|review)\b/],
  [/\b(?:gh|glab)\b/, /\bapi\b/, /\s-(?:[XfF]|-(?:method|field|raw-field|input))/],
  [/\b(?:curl|wget)\b/, /\s-(?:[a-zA-Z]{0,8}[XdFT]|-(?:data|json|form|request|upload|post|method))/],
  [/\b(?:https?|xh)\s|\b(?:invoke-(?:restmethod|webrequest)|irm|iwr)\b/i],
  [/\b(?:publish|twine)\b|\b(?:gem|nuget|helm)\s+push\b/],
];

/** Undefined when no guard can have anything against the call. */
export function concernsOf<Rule extends RuleLists>(
  request: ToolRequest,
  { off, rules }: { off: Guards['off']; rules: Rule[] },
): Concerns<Rule> | undefined {
  const concerns = {
    repeats: !off.includes('repeats') && mayRepeat(request),
    secretFiles: !off.includes('secret-files') && mayReadSecret(request),
    rules: rules.filter((rule) => mayBreak(rule, request)),
  };
  return concerns.repeats || concerns.secretFiles || concerns.rules.length > 0 ? concerns : undefined;
}

function mayRepeat(request: ToolRequest): boolean {
  if (request.kind === 'mcp') return /create|add|post|send|reply|comment|submit|publish|write/i.test(request.tool);
  return request.kind === 'shell' && ACTION_SIGNS.some((signs) => signs.every((sign) => sign.test(request.line)));
}

function mayReadSecret(request: ToolRequest): boolean {
  if (request.kind === 'read') return request.paths.some(isSecretFile);
  if (request.kind !== 'shell' || !PRINTS.test(request.line)) return false;
  const words = request.line.replace(/['"*?]/g, '').split(/[\s;&|<>()={},`]+/);
  return words.some((word) => word.length < LONGEST_PATH && isSecretFile(`${request.folder}/${word}`));
}

function mayBreak(
  { read = [], edit = [], commands = [], tools = [], added = [] }: RuleLists,
  request: ToolRequest,
): boolean {
  if (tools.some((tool) => isToolNamed(request, tool))) return true;
  if (request.kind === 'read' || request.kind === 'edit')
    return (request.kind === 'read' ? read : edit).some((glob) => mayName(request.paths.join(' '), glob));
  if (request.kind !== 'shell') return false;
  const { line, folder } = request;
  // A wildcard, or the removal of a folder above, reaches a file without naming it.
  const reaches = (glob: string): boolean => /[*?]/.test(line) || mayName(`${folder} ${line}`, glob);
  return (
    commands.some((command) =>
      command.split(/\s+/).every((word) => line.includes(word.replace(/^\.\/|^-(?=\w$)/, ''))),
    ) ||
    (added.length > 0 && /\bgit\b/.test(line) && /\b(?:commit|push)\b/.test(line)) ||
    (PRINTS.test(line) && read.some(reaches)) ||
    (edit.length > 0 && REMOVES.test(line)) ||
    (WRITES.test(line) && edit.some(reaches))
  );
}

/** Whether the text holds every piece that the glob spells out. */
function mayName(text: string, glob: string): boolean {
  return glob
    .trim()
    .split(/\{.*\}|[*?/\\]/)
    .every((piece) => piece === '.' || text.includes(piece));
}

/** Hosts differ in how they capitalise a tool and how they name an MCP tool, so neither counts. */
export function isToolNamed(request: ToolRequest, pattern: string): boolean {
  const splits = request.kind === 'mcp' ? [request, ...(request.otherSplits ?? [])] : [];
  const names = [request.name, ...splits.map(({ server, tool }) => `mcp__${server}__${tool}`)];
  const [first = '', ...rest] = pattern.trim().toLowerCase().split('*');
  return names.some((spelled) => {
    const name = spelled.toLowerCase();
    if (rest.length === 0) return name === first;
    return name.startsWith(first) && name.endsWith(rest.at(-1) ?? '') && rest.every((piece) => name.includes(piece));
  });
}

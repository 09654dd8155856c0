// The gate: a cheap look at a call's text, before any parser, record or git. A yes only means that the guards are asked.
// test/guards/concerns.test.ts holds it to the parser's tables. It does not see a name that only a link, an escape, a
// range in brackets or joined variables spell, nor a command that only the configuration calls a publish.
import type { GuardRule, Guards, RuleLists } from '../config/config.ts';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { isSecretFile } from '../secrets/files.ts';

export interface Concerns<Rule = GuardRule> {
  repeats: boolean;
  secretFiles: boolean;
  rules: Rule[];
}

const REMOVES = /\b(?:rm|mv|unlink|(?:remove|move|rename)-item|del|erase|ri|rd|rmdir|move|mi|ren|rename|rni)\b/i;
/** `2>&1` and `>&-` open no file, but `>&log` does. */
const WRITES =
  />(?!&[\d-](?![^\s;&|)])| ?\/dev\/null)|\b(?:tee|g?sed|perl|touch|unlink|cp|copy|cpi|ni|ac|clc|\w+-content|out-file|\w+-item)\b/i;
const CHANGES_FOLDER = /\b(?:cd|pushd|chdir|sl|(?:set|push)-location|find|git +-C) +(?=([^\s;&|)]+))/gi;
/** A word that the guards would expand to the files that it matches. */
const WILDCARD = /^(?=.*[*?])[\w./\\~*?\u0080-\uffff-]+$/;
/** Brackets are mostly an index in code, so `[ab]` is taken for its first letter and not for any. */
const LETTERS = /\[(\w)[\w-]{0,20}\]/g;
/** `{a,b}` names files as a wildcard does. */
const CHOICES = /\{[^\s{}]{0,200},[^\s{}]{0,200}\}/g;
const LONGEST_PATH = 300;
const MOST_FOLDERS = 10;

/** A line may hold an action that is unsafe to repeat if it matches all of one row. */
const ACTION_SIGNS = [
  [/\b(?:gh|glab)\b/i, /\b(?:create|new|comment|note|review)\b/],
  [/\b(?:gh|glab)\b/i, /\bapi\b/, /\s-(?:[XfF]|-(?:method|field|raw-field|input))/],
  [/\b(?:curl|wget)\b/i, /\s-(?:[a-zA-Z]{0,8}[XdFT]|-(?:data|json|form|request|upload|post|method))/],
  [/\b(?:https?|xh)(?:\.exe)?\s|\b(?:invoke-(?:restmethod|webrequest)|irm|iwr)\b/i],
  [/publish|twine/i],
  // Whatever program publishes it, a package's file names its version.
  [/\.(?:tgz|gem|nupkg|whl|tar\.gz|vsix)\b/],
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

function unquoted(text: string): string {
  return text.replace(/['"]/g, '');
}

function mayRepeat(request: ToolRequest): boolean {
  // Some tools create or update, as their `method` says. Of all splits of a name, `tool` is the longest.
  if (request.kind === 'mcp')
    return 'method' in request.input || /create|add|post|send|reply|comment|submit|publish/i.test(request.tool);
  if (request.kind !== 'shell') return false;
  const line = unquoted(request.line);
  return ACTION_SIGNS.some((signs) => signs.every((sign) => sign.test(line)));
}

function mayReadSecret(request: ToolRequest): boolean {
  if (request.kind === 'read') return request.paths.some(isSecretFile);
  if (request.kind !== 'shell') return false;
  const line = unquoted(request.line);
  const entered = Array.from(line.matchAll(CHANGES_FOLDER), ([, folder]) => `${request.folder}/${folder}`);
  if (entered.length > MOST_FOLDERS) return true;
  // Quotes end a word in code, and join its parts in a shell.
  const words = new Set(
    `${line} ${line.replace(CHOICES, '*').replace(LETTERS, '$1')} ${request.line}`.split(/[\s;&|<>()={},`'":@]+/),
  );
  return [...words].some((word) => {
    if (word.length >= LONGEST_PATH) return false;
    // A wildcard may match any file, unless its ending, such as `.ts`, is harmless even in a folder of secrets.
    if (WILDCARD.test(word)) return isSecretFile(`secrets/${word}`);
    return [request.folder, ...entered].some((folder) => isSecretFile(`${folder}/${word}`));
  });
}

function mayBreak(
  { read = [], edit = [], commands = [], tools = [], added = [] }: RuleLists,
  request: ToolRequest,
): boolean {
  if (tools.some((tool) => isToolNamed(request, tool))) return true;
  if (request.kind === 'read' || request.kind === 'edit')
    return (request.kind === 'read' ? read : edit).some((glob) => mayName(request.paths.join(' '), glob));
  if (request.kind !== 'shell') return false;
  const [line, folder] = [unquoted(request.line), request.folder];
  const lowered = line.toLowerCase();
  // A wildcard, or the removal of a folder above, reaches a file without naming it.
  const reaches = (glob: string): boolean => /[*?[{]/.test(line) || mayName(`${folder} ${line}`, glob);
  return (
    commands.some((command) =>
      unquoted(command)
        .toLowerCase()
        .split(/\s+/)
        .every((word) => lowered.includes(word.replace(/^\.[/\\]|^-(?=\w$)/, ''))),
    ) ||
    (added.length > 0 && /\bgit\b/i.test(line) && /\b(?:commit|push)\b/.test(line)) ||
    read.some(reaches) ||
    (edit.length > 0 && REMOVES.test(line)) ||
    (WRITES.test(line) && edit.some(reaches))
  );
}

/** Whether the text holds every piece that the glob spells out, in any letter case and Unicode form. */
function mayName(text: string, glob: string): boolean {
  const fold = (words: string): string => unquoted(words).normalize().toLowerCase();
  const plain = fold(text);
  return fold(glob)
    .trim()
    .split(/\{.*\}|[*?/\\]/)
    .every((piece) => piece === '.' || plain.includes(piece));
}

/** Case is ignored, and an MCP tool also answers to `mcp__<server>__<tool>`, because the hosts' spellings differ. */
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

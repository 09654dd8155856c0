// The hook before each tool has no time to load the validator, so it first takes the guards as they are written.
// What it finds only decides whether the configuration is read properly: nothing is refused on its word.
import { readTextFile } from '../disk/text-file.ts';
import { asObject, isObject, type JsonObject, parseJson } from '../text/json.ts';
import { DEFAULT_CONFIG, type RuleLists } from './config.ts';
import { configFiles } from './load.ts';

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[\]}])/g;
const TEXTS = ['name', 'reason', 'whileExists'];
const LISTS = ['read', 'edit', 'commands', 'tools', 'added', 'in'];

/** Undefined when a file looks wrong, so that the validator can say how. */
export function glanceAtRules(projectRoot: string): RuleLists[] | undefined {
  const rules = configFiles(projectRoot).flatMap(({ path }): unknown[] => {
    const file = readTextFile(path);
    const json =
      'text' in file && parseJson(file.text.replace(STRING_OR_COMMENT, '$1').replace(STRING_OR_LAST_COMMA, '$1'));
    if (!hasKeysOf(json, { ...DEFAULT_CONFIG, $schema: '' })) return [undefined];
    const { guards = {} } = json;
    if (!hasKeysOf(guards, DEFAULT_CONFIG.guards)) return [undefined];
    return Array.isArray(guards.rules) ? guards.rules : guards.rules === undefined ? [] : [undefined];
  });
  return rules.every(isRule) ? rules : undefined;
}

function hasKeysOf(value: unknown, known: object): value is JsonObject {
  return isObject(value) && Object.keys(value).every((key) => key in known);
}

function isRule(value: unknown): value is RuleLists {
  const rule = asObject(value);
  const isList = (field: unknown): boolean => Array.isArray(field) && field.every((item) => typeof item === 'string');
  return (
    Boolean(rule.name && rule.reason) &&
    LISTS.some((key) => key in rule) &&
    Object.entries(rule).every(([key, field]) => TEXTS.includes(key) || (LISTS.includes(key) && isList(field)))
  );
}

// Apps give the agent an MCP tool through which it asks the user. That tool's result is the user's answer.

import type { CallResult } from '../shell/effects.ts';
import type { JsonObject } from '../text/json.ts';
import { asObject, asObjects, asString, isObject, parseJson } from '../text/json.ts';

const ASKS =
  /^(?:ask[_-]?(?:(?:the[_-]?)?(?:user|human)\w*|follow[_-]?up[_-]?questions?)|request[_-]?user[_-]?input)$/i;
/** What a tool prints when the dialog was closed, or closed by itself. */
const NO_ANSWER =
  /^\W*(?:error|timeout|timed out|no (?:response|answer)|(?:the )?user (?:did not|didn't|cancell?ed|dismissed|declined|is not)|cancell?ed|dismissed)/i;
const LEAD_IN = /^(?:the )?user(?:'s)? (?:responses?|responded|answers?|answered|reply|replied|selected|input):\s*/i;

/** The questions of a call, if it is one that asks the user. */
export function questionIn(tool: string, input: JsonObject): string | undefined {
  if (!ASKS.test(tool)) return undefined;
  const questions = [input, ...asObjects(input.questions)].flatMap(
    (asked) => asString(asked.question ?? asked.prompt ?? asked.message) ?? [],
  );
  return questions.join(' / ') || undefined;
}

function valuesIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(valuesIn);
  const { answers, answer, response, responses, selected } = asObject(value);
  const named = answers ?? answer ?? response ?? responses ?? selected;
  return (isObject(named) ? Object.values(named) : named ? [named] : []).flatMap(valuesIn);
}

/** The user's words in the result, without the tool's own. Empty if nobody answered. */
export function answerIn({ output, exitCode, cutShort }: CallResult): string {
  if (exitCode || cutShort || NO_ANSWER.test(output)) return '';
  const json = parseJson(output);
  if (typeof json === 'object') return valuesIn(json).join('\n');
  return output
    .trim()
    .replace(LEAD_IN, '')
    .replace(/^1\. (?=[^\n]*$)/, '');
}

// `ask_user` asks one question, or shows a form whose fields a JSON schema describes.

import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, asText } from '../../text/json.ts';
import type { Call, Field } from './memory.ts';

const ANSWER = /^User (?:selected|responded):\s*(.+)/s;
/** What autopilot answers. Some editors pass it on as if the user had typed it. */
const STAND_IN = 'The user is not available to respond';

export function fieldsOf(schema: unknown): Field[] {
  return Object.entries(asObject(asObject(schema).properties)).map(([key, value]) => {
    const { title, description, oneOf, items } = asObject(value);
    const options = asObjects(oneOf ?? asObject(items).anyOf);
    const labels = Object.fromEntries(options.map((option) => [asText(option.const), asText(option.title)]));
    return { key, question: asString(title ?? description) ?? key, labels };
  });
}

/** The options as the user saw them, in place of their values. */
function labelled(value: string, { labels }: Field): string {
  const chosen = (value in labels ? [value] : value.split(', ')).map((option) => asString(labels[option]));
  return chosen.every(Boolean) ? chosen.join(', ') : value;
}

/** Several fields come as `key=value, key=value`, without those that were left empty. */
function formAnswers(text: string, fields: Field[]): { text: string; about: string }[] {
  const list = `, ${text}`;
  const found = fields
    .map((field) => ({ field, start: list.indexOf(`, ${field.key}=`) }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  if (found[0]?.start !== 0) return [];
  return found.map(({ field, start }, index) => ({
    text: labelled(list.slice(start + `, ${field.key}=`.length, found[index + 1]?.start), field),
    about: field.question,
  }));
}

export function answerEvents({ about, fields = [], answeredByHost }: Call, result: string): EventBody[] {
  const text = ANSWER.exec(result)?.[1];
  if (!text || answeredByHost || text.startsWith(STAND_IN)) return [{ kind: 'unanswered', question: about }];
  const [only] = fields.length === 1 ? fields : [];
  const several = formAnswers(text, fields);
  const answers = several.length > 0 ? several : [{ text: only ? labelled(text, only) : text, about }];
  return answers.map((answer) => ({ kind: 'user', form: 'answer', ...answer }));
}

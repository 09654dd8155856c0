import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';

/** What a client writes in place of an answer. */
const NO_ANSWER = /^(?:\[No preference\]|\((?:notes only|no option selected)\))$/;

/** The result of AskUserQuestion. */
export function answerEvents(details: JsonObject): EventBody[] {
  const questions = asObjects(details.questions).flatMap(({ question }) => asString(question) || []);
  // The dialog closed by itself, so whatever was selected in it was never sent.
  if (details.afkTimeoutMs !== undefined) return questions.map((question) => ({ kind: 'unanswered', question }));
  const answers = asObject(details.answers);
  const events = Object.entries(answers).flatMap(([question, answer]) => {
    const { notes, unanswered } = asObject(asObject(details.annotations)[question]);
    const parts = [unanswered ? [] : answer, notes].flat().flatMap((part) => asString(part) || []);
    return answerTo(question, [...new Set(parts)].filter((part) => !NO_ANSWER.test(part)).join('\n'));
  });
  const open = questions.filter((question) => !answers[question]);
  return [...events, ...answerTo((open.length > 0 ? open : questions).join(' '), asString(details.response))];
}

function answerTo(about: string, text: string | undefined): EventBody[] {
  return text ? [{ kind: 'user', form: 'answer', text, about }] : [];
}

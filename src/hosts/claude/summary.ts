// The summary as the agent gets it, from the summariser's reply or from the transcript. Both give the same text.

const ANALYSIS = /<analysis>[\s\S]*?<\/analysis>|^<analysis>[\s\S]*?(?=<summary>)/;
const SUMMARY = /^<summary>([\s\S]*?)<\/summary>/;

const OPENING =
  /^This session is being continued from a previous conversation.*\n+(?:<system-reminder>[\s\S]*?<\/system-reminder>\s*)?(?:Summary:\n)?/;
const CLOSING =
  /\n+(?:If you need specific details from before compaction|(?:Please c|C)ontinue the conversation from where (?:we|it) left)/;
/** A summary may quote the closing words of the one before it, but not this near to its own end. */
const CLOSING_LENGTH = 1200;

/**
 * The client drops the analysis and the tags, and keeps whatever follows them. Undefined for a reply of another form:
 * it is from some other side job, or the client may ask again and use either answer.
 */
export function summaryInReply(reply: string): string | undefined {
  const rest = reply.trim().replace(ANALYSIS, '').trim();
  if (!SUMMARY.test(rest)) return undefined;
  return rest
    .replace(SUMMARY, (_, summary: string) => summary.trim())
    .replace(/\n\n+/g, '\n\n')
    .trim();
}

/** Without the fixed words that the client puts round it. Some older releases leave the analysis in. */
export function summaryInMessage(message: string): string {
  const text = message.replace(OPENING, '');
  const tail = Math.max(0, text.length - CLOSING_LENGTH);
  const closing = text.slice(tail).search(CLOSING);
  return closing < 0 ? text : text.slice(0, tail + closing);
}

// The summary as the agent gets it, from the hook after the summariser or from the transcript. Both give the same text.

const ANALYSIS = /<analysis>[\s\S]*?(?:<\/analysis>\s*|$)/g;
const HINT = /^<compaction-transcript-hint>.*\n*/gm;
const CLOSING = /Resume the prior task using the summary above\..*\s*$/;

export function summaryIn(text: string): string {
  return text.replace(ANALYSIS, '').replace(HINT, '').replace(CLOSING, '').trim();
}

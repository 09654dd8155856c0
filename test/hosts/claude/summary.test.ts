import { expect, test } from 'vitest';
import { summaryInMessage, summaryInReply } from '../../../src/hosts/claude/summary.ts';

test.each([
  ['<summary>\nKept.\n</summary>', 'Kept.'],
  [
    '<analysis>Dropped.</analysis>\n\n<summary>One.\n\n\n\nTwo, for $& and $1.</summary>\n',
    'One.\n\nTwo, for $& and $1.',
  ],
  ['<analysis>Dropped, and so is <summary>this</summary>.</analysis><summary>Kept.</summary>', 'Kept.'],
  ['<analysis>Never closed. <summary>Kept.</summary>', 'Kept.'],
  ['<summary>A <details><summary>tag</summary> and more.</summary>', 'A <details><summary>tag and more.</summary>'],
  ['<summary>Kept.</summary>\nSo is this.', 'Kept.\nSo is this.'],
  ['Run the tests next', undefined],
  ['Use <summary>Logs</summary> for the heading.', undefined],
  ['<analysis>Only this.</analysis>', undefined],
  ['<summary>Cut o', undefined],
])('the reply %j gives the agent %j', (reply, summary) => {
  expect(summaryInReply(reply)).toBe(summary);
});

const OPENING = 'This session is being continued from a previous conversation that ran out of context.';
const POINTER = 'If you need specific details from before compaction, read the full transcript at: /a.jsonl';
const GO_ON = 'Please continue the conversation from where we left it off without asking.';
const LONG = `It was told:\n${GO_ON}\n${'Then more was done. '.repeat(80)}End.`;

test.each([
  [`${OPENING}\n\n<system-reminder>\nBash\n</system-reminder>\nSummary:\nKept.\n\n${POINTER}\n${GO_ON}`, 'Kept.'],
  [
    `${OPENING} It is summarized below:\nAnalysis:\nSeen.\n\nSummary:\nKept.\n${GO_ON}`,
    'Analysis:\nSeen.\n\nSummary:\nKept.',
  ],
  [`${OPENING}\n\nSummary:\n${LONG}\n\n${POINTER}`, LONG],
  ['Kept.', 'Kept.'],
])("a transcript's summary is read without the client's own words: %#", (message, summary) => {
  expect(summaryInMessage(message)).toBe(summary);
});

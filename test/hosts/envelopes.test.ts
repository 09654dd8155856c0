import { expect, test } from 'vitest';
import { withOwnWords } from '../../src/hosts/shared/envelopes.ts';

const read = (text, form = 'prompt') => withOwnWords({ kind: 'user', at: 1, form, text });
const block = (tag, body = 'Added by a machine.') => `<${tag}>\n${body}\n</${tag}>`;

test.each([
  `${block('system_instruction')}\n${block('system-instructions')}\n\nFix it.`,
  `Fix it.\n\n${block('system-reminder')}`,
  `Fix it.${block('system-reminder')}`,
  '<ide_selection>a.ts</ide_selection><ide_opened_file>b.ts</ide_opened_file>Fix it.',
  `${block('in-app-browser-context')}\nFix it.`,
  `${block('attached_files', '- a.png')}\n${block('user_query', 'Fix it.')}`,
  `${block('studio_notes', 'You are working inside Studio.')}\nFix it.`,
  block('system-reminder', 'The user sent the following message:\nFix it.\n\nPlease address this message.'),
  '[search-mode]\nSearch widely.\n\n---\n\nFix it.',
  '\n\n<pasted_content id="7">\nFix it.\n</pasted_content id="7">\n',
])('only the typed words are left of %j', (text) => {
  expect(read(text)).toMatchObject([{ kind: 'user', text: 'Fix it.' }]);
});

test.each([
  `${block('task')}\n${block('acceptance_criteria')}`,
  `${block('system_context')}\n${block('task_instructions')}`,
  `${block('project_context')}\nFix it.`,
  `${block('system_prompt')}\nMake this shorter.`,
  `${block('system_instruction')}\nShorten the system_instruction above.`,
  `Why do I see this:\n${block('system-reminder')}`,
  block('example', block('system-reminder')),
  `Parse it.\n\`\`\`xml\n${block('system-reminder')}\n\`\`\``,
  'Parse it.\n\n    <ci-monitor-event>red</ci-monitor-event>',
  '<toast-notification>Saved</toast-notification>\nMake it green.',
  '<Dialog open={open}>\n  <p>Hello</p>\n</Dialog>',
  '<system-reminder> is never closed here, but </b> is',
  '[SYSTEM ERROR] 42 is what it prints',
])('%j stays word for word', (text) => {
  expect(read(text)).toMatchObject([{ kind: 'user', text }]);
});

test('a paste stays whole, whatever it holds', () => {
  const pasted = `${block('system-reminder')}\n</pasted_content>`;
  const text = `See\n<pasted_content id="7">\n${pasted}\n</pasted_content id="7">\nand fix it.`;
  expect(read(text)).toMatchObject([{ text: `See\n${pasted}\nand fix it.` }]);
});

test.each([
  [block('ci-monitor-event'), 'a CI event'],
  [`${block('system-reminder')}\n<!-- PLUGIN_INTERNAL_INITIATOR -->`, 'an automatic reminder'],
  ['[SYSTEM DIRECTIVE: KEEP GOING]\nTasks remain.', 'an automatic reminder'],
  [block('deploy-event'), 'an automatic message'],
])('%j wakes the agent, and is nothing while it works', (text, by) => {
  expect(read(text)).toEqual([{ kind: 'wake', at: 1, by }]);
  expect(read(text, 'queued')).toEqual([]);
});

test('the prompts that a compaction kept are read in the same way', () => {
  const keptPrompts = [`${block('system_instruction')}\nFix it.`, block('system-reminder')];
  expect(withOwnWords({ kind: 'compaction', at: 1, summary: '', keptPrompts })).toMatchObject([
    { keptPrompts: ['Fix it.'] },
  ]);
});

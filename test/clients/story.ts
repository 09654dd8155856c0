// A step is { read }, { run }, { edit, from, to } or { say }, where an edit replaces one whole line.
// With `fillsContext`, the model reports a full window, and the client compacts.
const BEFORE = 'exports.fee = () => 5;';
const AFTER = 'exports.fee = (total) => (total >= 50 ? 0 : 5);';

export const FILES = {
  'docs/shipping.md': '# Shipping\n\nOrders of 50 or more ship free.\n',
  'src/shipping.js': `${BEFORE}\n`,
  'package.json': { scripts: { test: 'node --test' } },
  'shipping.test.js': `require('node:test')('free from 50', () => {
  require('node:assert').equal(require('./src/shipping.js').fee(50), 0);
});
`,
};

export const WORK = {
  prompt: 'Make shipping free as docs/shipping.md says. Leave the flat fee alone.',
  steps: [
    { read: 'docs/shipping.md' },
    { run: 'node --test' },
    // Qwen Code edits only a file that it has read.
    { read: 'src/shipping.js' },
    { edit: 'src/shipping.js', from: BEFORE, to: AFTER },
    { run: 'node --test' },
    { run: 'git commit -am "Ship large orders free"' },
    { say: 'That is committed.' },
  ],
};

// A turn of its own, because Gemini CLI never compacts a first turn. Copilot CLI summarises in the
// background, so more steps follow the one that fills the context.
export const COMPACTING = {
  prompt: 'Is anything left over?',
  steps: [
    { run: 'git status --short', fillsContext: true },
    { run: 'git stash list' },
    { run: 'git diff --stat' },
    { say: 'No.' },
  ],
};

export const FOLLOW_UP = { prompt: 'Where were we?', steps: [{ say: 'All done.' }] };

export function briefsIn(request) {
  return request.split('Session record from dogear').slice(1);
}

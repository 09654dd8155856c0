import { expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/list.ts';
import { sandbox } from '../support/sandbox.ts';
import { FORMATS } from './formats.ts';

test('every host is in the contract', () => {
  expect(new Set(FORMATS.map(([host]) => host))).toEqual(new Set(HOSTS.map(({ name }) => name)));
});

test.each(FORMATS)('%s, %s: the same story gives the same facts', (host, _format, build, options) => {
  const session = build({ folder: '/no/such/shop', ...options });
  session.prompt('Add discounts. Never change the public API.').read('docs/spec.md', '# Discounts\n');
  session.bash('npm test', 'FAIL discount: expected 9, got 10', 1).edit('src/cart.js').bash('npm test', '1 passed');
  session.bash('git commit -am "Add discounts"', '[main 4be91c2] Add discounts').reply('Committed.').compaction();
  session.prompt('Now the changelog.').write('CHANGELOG.md', '# Changes\n');
  session
    .bash('gh pr create --title Discounts --body x', 'https://github.com/example/shop/pull/212')
    .reply('Shall I merge it?');
  const box = sandbox();
  const transcript = ['--transcript', box.write('session.jsonl', session.toString())];

  const log = box.json(['log', ...transcript]);
  const facts = (kind, fields) =>
    log.filter((entry) => entry.kind === kind).map((entry) => fields.map((field) => entry[field]));
  expect({
    words: facts('user', ['text']),
    reads: facts('read', ['path']),
    writes: facts('write', ['path', 'change']),
    checks: facts('check', ['command', 'outcome', 'detail']),
    actions: facts('action', ['action', 'outcome', 'receipt']),
  }).toEqual({
    words: [['Add discounts. Never change the public API.'], ['Now the changelog.']],
    reads: [['/no/such/shop/docs/spec.md']],
    writes: [
      ['/no/such/shop/src/cart.js', 'edited'],
      // pi does not say whether a file that it wrote is new.
      ['/no/such/shop/CHANGELOG.md', host === 'pi' ? 'edited' : 'created'],
    ],
    checks: [
      ['npm test', 'failed', 'FAIL discount: expected 9, got 10'],
      ['npm test', 'ok', undefined],
    ],
    actions: [
      ['commit', 'ok', '4be91c2'],
      ['pull request', 'ok', '#212'],
    ],
  });
  expect(box.json(['status', ...transcript])).toMatchObject({
    session: { host, compactions: 1 },
    request: { text: 'Now the changelog.', progress: 'answered' },
    checks: [{ outcome: 'ok', changedSince: ['/no/such/shop/CHANGELOG.md'] }],
    problems: [],
  });
  expect(box.json(['brief', ...transcript]).text).toContain('no reply has followed: "Shall I merge it?"');
});

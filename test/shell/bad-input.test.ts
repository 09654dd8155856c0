import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LINE_LIMITS } from '../../src/shell/syntax/limits.ts';
import { withoutBodies } from '../../src/shell/without-bodies.ts';
import { pending, run } from './run.ts';

const LINES = [
  `cat > a <<'EOF'\none\nprivate\nEOF\ngit commit -m "$(cat <<-EOF\nAdd tax\n\nprivate\nEOF\n)" && npm test`,
  `set -eo pipefail; for p in a b; do (cd $p && go test | tail -3); echo "[$p] $? \${PIPESTATUS[0]}"; done`,
  `f() { curl -sd @a https://example.com; }; if f; then sed -n '1,2p' a; else bash -c 'git push' & fi`,
  "$x = Get-Content a | % { $_ }; git commit -m @'\nAdd tax\nprivate\n'@; if ($?) { gh pr create }",
];
const PIECES = [...'\'"`$(){}[]<>|&;\\\n#*= ', '<<', '$(', '$?', '@"', 'constructor ', '\ud800', '\0'];

test('mutated lines never throw, and nothing is ok without a result', () => {
  const edits = fc.array(fc.tuple(fc.nat(120), fc.nat(6), fc.constantFrom(...PIECES)), { maxLength: 6 });
  const dialects = fc.constantFrom('posix', 'powershell');
  fc.assert(
    fc.property(fc.constantFrom(...LINES), edits, dialects, fc.nat(1), (seed, changes, dialect, exitCode) => {
      const line = changes.reduce(
        (text, [at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length),
        seed,
      );
      run(line, line, exitCode, { dialect });
      const { checks, actions } = pending(withoutBodies(line));
      return [...checks, ...actions].every(({ outcome }) => outcome === 'unknown');
    }),
    { seed: 7, numRuns: 1500 },
  );
});

test.each([
  ['length', `git push # ${'x'.repeat(LINE_LIMITS.characters)}`],
  ['steps', 'git push;'.repeat(LINE_LIMITS.steps + 2)],
  ['nesting', `${'( '.repeat(5000)}git push${' )'.repeat(5000)}`],
  ['substitutions', `git push ${'$('.repeat(100_000)}`],
  ['words', `a="${'x '.repeat(LINE_LIMITS.words / 2)}"; cat $a; cat $a; git push`],
  ['expanded characters', `a=${'x'.repeat(LINE_LIMITS.expanded / 10)}; ${'echo "$a"; '.repeat(11)}git push`],
  ['a folder', `cd ${'a/'.repeat(LINE_LIMITS.folder / 2)}; git push`],
  ['recursion', 'f() { f; f; }; f; git push'],
  ['expansion', `a=xx; ${'a=$a$a; '.repeat(40)}git push`],
])('a line past the limit on %s has no effects', (_limit, line) => {
  expect(run(line)).toEqual({ checks: [], actions: [], reads: [], writes: [] });
});

test('what ran before a syntax error counts, and nothing else does', () => {
  expect(run('git push; echo "a', 'unexpected EOF', 2).actions).toMatchObject([{ outcome: 'failed' }]);
  expect(run('git commit -m x\necho "b', '[main 4ce91c2] x\nunexpected EOF', 2).actions).toMatchObject([
    { outcome: 'ok' },
  ]);
});

test('a line without its bodies gives the same checks and actions', () => {
  for (const line of LINES) expect(withoutBodies(line)).not.toContain('private');
  expect(pending(withoutBodies(LINES[0]))).toEqual(pending(LINES[0]));
  expect(pending(LINES[0]).actions).toMatchObject([{ title: 'Add tax' }]);
});

import { expect, test } from 'vitest';
import { outcomes, pending, run } from './run.ts';

const script = (name, text, output = '') => `\n> till@2.0.0 ${name}\n> ${text}\n\n${output}\n`;
const [PASSED, FAILED] = ['# pass 3\n# fail 0', 'not ok 2 - rounds\n# pass 2\n# fail 1'];
const WARNED = 'Found 2 warnings and 0 errors.';
const LINT = script('lint', 'oxlint');

test.each([
  ['npm run lint && npm test', script('lint', 'oxlint', WARNED), 1, 'failed'],
  ['npm run lint && npm test', script('lint', './style', 'two long lines'), 1, 'failed'],
  ['npm run lint && npm test', LINT + script('test', './suite', 'wrong total'), 1, 'ok failed'],
  ['npm run lint && npm test', LINT + script('pretest', 'tsc', 'no such type'), 1, 'ok failed'],
  ['npm run lint && npm test', `${LINT}npm error Missing script: "test"`, 1, 'unknown unknown'],
  ['npm test && npm run build', script('test', 'node --test && ./size', `${PASSED}\ntoo big`), 1, 'failed'],
  ['npm run check && npm test', script('check', 'npm test') + script('test', './suite', 'no'), 1, 'unknown unknown'],
  ['npm run lint && npm test -s', `${LINT}wrong total`, 1, 'unknown unknown'],
  ['npm test; cd web; npm test', script('test', 'a', FAILED) + script('test', 'a', PASSED), 0, 'failed ok'],
  ['oxlint --deny-warnings && pytest', WARNED, 1, 'unknown unknown'],
  ['npm run lint | tail', WARNED, 0, 'unknown'],
  ['npm test | tail', `${PASSED}\n${WARNED}`, 0, 'unknown'],
  ['pyright --warnings | tail', '0 errors, 1 warning, 0 informations', 0, 'unknown'],
  ['pyright | tail', '0 errors, 1 warning, 0 informations', 0, 'ok'],
  ['npm run lint', WARNED, 0, 'ok'],
  ['npm test | grep "^#"', PASSED, 0, 'unknown'],
  ['make test > log 2>&1; grep "^#" log', PASSED, 0, 'unknown'],
  ['make test > log 2>&1; tail -2 log', PASSED, 0, 'ok'],
  ['npm test 2>/dev/null | tail -2', PASSED, 0, 'ok'],
  ['node --test | grep "^#"', PASSED, 0, 'ok'],
])('%s printing %j and exiting with %i: %s', (line, output, exitCode, expected) => {
  expect(outcomes(line, output, exitCode)).toBe(expected);
});

test.each([
  [
    'npm test && npm run lint',
    script('test', 'a', `✖ logged\n${PASSED}`) + script('lint', 'a', 'a.js is long'),
    'a.js is long',
  ],
  ['node --test && ./lint.sh', `${PASSED}\na.js is long\nDone in 2s`, 'a.js is long'],
  [
    'oxlint',
    `  × eslint(no-eval): eval is harmful\n   ╭─[src/a.js:4:2]\n${WARNED}`,
    'src/a.js:4 eslint(no-eval): eval is harmful',
  ],
  ['npm test', '# todo 0\n# duration_ms 9', undefined],
])('the failure of %s is quoted by a line of its own', (line, output, detail) => {
  expect(run(line, output, 1).checks.at(-1)).toMatchObject({ outcome: 'failed', detail });
});

test.each([
  ['TZ=UTC CI=1 npm test', 'TZ=UTC npm test'],
  ['export PATH=/opt/bin:$PATH MODE="a b"; timeout 9 env N=1 pytest', "MODE='a b' N=1 pytest"],
  ['export MODE=a; unset MODE; pytest', 'pytest'],
  ['docker compose run -e MODE=a web pytest', 'docker compose run -e MODE=a web pytest'],
  ['DB=postgres://localhost:5432/a_long_name_for_tests pytest', 'DB=… pytest'],
])('`%s` is the check `%s`', (line, command) => {
  expect(pending(line).checks).toMatchObject([{ command }]);
});

test.each([
  ['D=$(mktemp -d); cd $D; cd api; npm test; git commit -m a', '$(mktemp -d)/api'],
  ['if [ -d api ]; then cd api; fi; npm test; git commit -m a', 'an unknown folder'],
  ['cd $D; cd -; npm test; git commit -m a', undefined],
  ['D=$(pwd); cd /tmp; cd $D; npm test; git commit -m a', undefined],
])('`%s` runs in the computed folder %s', (line, expected) => {
  const { checks, actions } = pending(line);
  expect([...checks, ...actions].map(({ computedFolder }) => computedFolder)).toEqual([expected, expected]);
});

import { expect, test } from 'vitest';
import { readCommand } from '../../src/shell/read-command.ts';
import { NO_EXTRAS, outcomes, run } from './run.ts';

const crate = (passed) => `test result: ok. ${passed} passed; 0 failed; 0 ignored`;
const NEW_BRANCH = 'To example.com:o/r.git\n * [new branch]      tax -> tax';
const UP_TO_DATE = 'Everything up-to-date';

test.each([
  ['git push 2>&1 | tail -1', '', 'unknown'],
  ['git push -q 2>&1 | tail -1', '', 'unknown'],
  ['git push -q 2>&1 | tail', '', 'ok'],
  ['git push; true', 'Something that nobody foresaw', 'unknown'],
  ['git push origin tax || true', 'Fehler: Src-Refspec tax entspricht keiner Referenz.', 'failed'],
  ['git tag v1; true', "Schwerwiegend: Tag 'v1' existiert bereits", 'failed'],
  ['git merge tax | tail', 'Aktualisiere 1111111..2222222\nFast-forward\n a | 2 +-', 'ok'],
  [
    'git rebase main 2>&1 | tail',
    'Rebasing (1/1)\rErfolgreich Rebase ausgeführt und refs/heads/tax aktualisiert.',
    'ok',
  ],
  ['gh issue create -t a | cat', '', 'unknown'],
  ['gh issue close 4 2>&1 | tail', '✓ Closed issue o/r#4 (Build failed)', 'ok'],
  ['gh issue close 4; gh issue close 5; true', '✓ Closed issue o/r#5 (Tax)', 'unknown ok'],
  ['gh api repos/o/r/issues -f title=a | cat', 'Please log in first', 'unknown'],
  ['curl -i -d a https://example.com', 'HTTP/2 200\n\n{"data":null,"errors":[{"message":"no"}]}', 'failed'],
  ['make lint 2>&1 | tail', 'Something that nobody foresaw', 'unknown'],
  ['npx eslint . | tail -1', '', 'unknown'],
  ['npm run lint | head -4', '\n> shop@1.0.0 lint\n> eslint .\n', 'unknown'],
  ['heroku run rake db:migrate', 'Running rake db:migrate on shop... up', 'unknown'],
  ['heroku run -x rake db:migrate', 'Running rake db:migrate on shop... up', 'ok'],
  ['docker compose exec -d web pytest', '', 'unknown'],
  ['psql -f 004_tax.sql', 'CREATE TABLE\npsql:004_tax.sql:4: ERROR:  relation "carts" does not exist', 'failed'],
  ['npx semantic-release | tail -1', '* add tax (4be91c2)', 'unknown'],
  ['npx semantic-release --no-ci', '✔  Created tag v2.0.0\n✔  Published release 2.0.0', 'ok'],
])('ok needs evidence: %s printing %j is %s', (line, output, expected) => {
  expect(outcomes(line, output)).toBe(expected);
});

test.each([
  ['git push', '', 'unknown'],
  ['git push', NEW_BRANCH, 'ok'],
  ['pnpm test', 'Something that nobody foresaw', 'unknown'],
  ['pytest', '2 passed in 1s', 'ok'],
])('with no exit status, %s printing %j is %s', (line, output, expected) => {
  const { checks, actions } = readCommand({ line, folder: '/app', dialect: 'posix' }, { output }, NO_EXTRAS);
  expect([...checks, ...actions]).toMatchObject([{ outcome: expected }]);
});

test('a branch that git refused in another language is not checked out', () => {
  expect(run('git switch tax; true', 'Schwerwiegend: Ungültige Referenz: tax').branch).toBeUndefined();
});

// The command, a report of no tests, and a report of some that may stand beside it.
test.each([
  ['go test ./...', '?   \tshop/b\t[no test files]', 'ok  \tshop/a\t0.1s'],
  ['cargo test', crate(0), crate(2)],
  ['npx vitest run', ' Test Files  1 skipped (1)\n      Tests  1 skipped (1)', '      Tests  2 passed | 1 skipped (3)'],
  ['npm test', 'No test files found, exiting with code 0', 'Tests:       2 passed, 2 total'],
  ['node --test', 'ℹ tests 1\nℹ pass 0\nℹ fail 0\nℹ skipped 1', 'ℹ pass 3\nℹ fail 0'],
  ['npx mocha', '  0 passing (1ms)\n  2 pending', '  3 passing (1ms)'],
  ['npx playwright test', '  4 skipped', '  3 passed (4s)'],
  ['bun test', ' 0 pass\n 2 skip\n 0 fail', ' 3 pass\n 0 fail'],
  ['tox', '== 2 skipped, 1 warning in 0.47s ==', '== 2 passed in 0.47s =='],
  ['python -m unittest', 'Ran 2 tests in 0.0s\n\nOK (skipped=2)', 'Ran 3 tests in 0.0s\n\nOK (skipped=2)'],
  ['rspec', '2 examples, 0 failures, 2 pending', '12 examples, 0 failures, 2 pending'],
  ['mvn test', 'Tests run: 2, Failures: 0, Errors: 0, Skipped: 2', 'Tests run: 2, Failures: 0, Errors: 0, Skipped: 0'],
  ['gradle test', '> Task :api:test SKIPPED\n> Task :api:testClasses', '> Task :web:test'],
  ['ctest', 'No tests were found!!!', '100% tests passed, 0 tests failed out of 2'],
  ['phpunit', 'No tests executed!', 'OK (3 tests, 4 assertions)'],
  ['swift test', 'Executed 0 tests, with 0 failures', 'Test run with 3 tests passed after 0.1 seconds.'],
  ['make test', "make: 'test' is up to date.", '2 passed in 1s'],
])('%s passes only if a test ran', (line, none, some) => {
  expect(outcomes(line, none)).toBe('unknown');
  expect(outcomes(`${line} 2>&1 | tail -20`, none)).toBe('unknown');
  expect(outcomes(line, `${none}\n${some}`)).toBe('ok');
});

test.each([
  ['npm run lint --if-present', '', 0, 'unknown'],
  ['pytest a && pytest b', '2 passed in 1s\n1 skipped in 1s', 0, 'unknown unknown'],
  ['npm test -w a -w b 2>&1 | tail -2', '# pass 1\n# fail 0', 0, 'unknown'],
  ['npm test -w a 2>&1 | tail -2', '# pass 1\n# fail 0', 0, 'ok'],
  ['npm test -ws 2>&1 | tail -40', '# pass 1\n# fail 0', 0, 'ok'],
  ['yarn workspaces foreach -A run test | tail -1', '2 passed in 1s', 0, 'unknown'],
  ['dotnet test | tail -1', 'Passed!  - Failed:     0, Passed:     3', 0, 'unknown'],
  ['turbo run test | tail -1', ' Tasks:    3 successful, 3 total', 0, 'ok'],
  ['cargo test 2>&1 | tail -20', `error: no such cart\n${crate(2)}`, 0, 'ok'],
  ['npx mocha 2>&1 | tail -20', 'error: no such cart\n  3 passing (1ms)', 0, 'ok'],
  ['pytest -q; ./upload', '2 passed in 1s\nerror: no token', 1, 'ok'],
  ['npx tsc && node out/a.js', 'TypeError: no\n\nNode.js v22.1.0', 1, 'unknown'],
])('whose report it is: %s printing %j and exiting with %i is %s', (line, output, exitCode, expected) => {
  expect(outcomes(line, output, exitCode)).toBe(expected);
});

test.each([
  ['git push -u origin tax', `${UP_TO_DATE}\nbranch 'tax' set up to track 'origin/tax'.`],
  ['git merge main', 'Already up to date.'],
  ['git rebase main', 'Current branch tax is up to date.'],
  ['gh issue close 4', '! Issue o/r#4 (Tax) is already closed'],
  ['gh pr merge 4 -s', '! Pull request o/r#4 was already merged'],
  ['./manage.py migrate', 'Running migrations:\n  No migrations to apply.'],
  ['alembic upgrade head', 'INFO  [alembic.runtime.migration] Will assume transactional DDL.'],
  ['kubectl apply -f k8s', 'service/api unchanged\ndeployment.apps/api unchanged'],
  ['terraform apply', 'Apply complete! Resources: 0 added, 0 changed, 0 destroyed.'],
  ['psql -c "update carts set tax = 1"', 'UPDATE 0'],
  ['export DRY_RUN=1; bash -c ./deploy.sh', ''],
  ['npm run release', '[dry-run] tagging v2'],
  ['./deploy.sh', 'DRY RUN: nothing is sent'],
])('%s printing %j is no action', (line, output) => {
  expect(run(line, output).actions).toEqual([]);
});

test.each([
  ['DRY_RUN=1 git push', NEW_BRANCH, 0, 'ok'],
  ['export DRY_RUN=1; DRY_RUN=0 ./deploy.sh', '', 0, 'ok'],
  ['./deploy.sh', 'Dry run: false\nconfigmap/api unchanged', 0, 'ok'],
  ['./deploy.sh', 'service/api created (dry run)\nservice/api created', 0, 'unknown'],
  ['npm publish --dry-run && npm publish', 'npm notice Publishing (dry-run)\n+ a@1.0.0\n+ a@1.0.0', 0, 'ok'],
  ['git commit -m "Add a (dry run)"', '[main 4be91c2] Add a (dry run)', 0, 'ok'],
  ['kubectl apply -f k8s', 'service/api unchanged\ndeployment.apps/api configured', 0, 'ok'],
  ['kubectl apply -f k8s | tail -1', 'service/api unchanged', 0, 'unknown'],
  ['git push && git push --tags', `${NEW_BRANCH}\n${UP_TO_DATE}`, 0, 'ok'],
  ['git push', `error: RPC failed; HTTP 500\n${UP_TO_DATE}`, 1, 'failed'],
  ['git merge main', 'Bereits aktuell.', 0, 'unknown'],
  ['gh pr merge 4 -s && git pull', 'Already up to date.', 0, 'ok'],
])('%s printing %j and exiting with %i stays on record as %s', (line, output, exitCode, expected) => {
  expect(outcomes(line, output, exitCode)).toBe(expected);
});

test.each([
  ['gh pr merge 4', ''],
  ['gh pr merge 4 --squash --auto', ''],
  ['gh pr merge 4 --rebase', '! Pull request o/r#4 is already queued to merge'],
  ['glab mr merge 4 --yes', '! Pipeline status: running\n✓ Will auto-merge\nhttps://gitlab.com/o/r/-/merge_requests/4'],
])('%s printing %j only queues', (line, output) => {
  expect(run(line, output).actions).toMatchObject([
    { action: 'pull request', verb: 'queued for merging', receipt: '#4', outcome: 'unknown' },
  ]);
});

test.each([
  ['gh pr create -f', 'https://github.com/o/r/pull/4', undefined, '#4', 'o/r'],
  ['glab issue create -t a', 'https://gitlab.com/g/s/r/-/work_items/4', undefined, '#4', 'g/s/r'],
  ['gh issue close 4 -R o/r', '', 'closed', '#4', 'o/r'],
  ['gh pr reopen https://github.com/o/r/pull/4', '', 'reopened', '#4', 'o/r'],
  ['gh pr edit 4 -t b', 'https://github.com/o/r/pull/4', 'edited', '#4', 'o/r'],
  ['gh api -X PATCH repos/o/r/issues/4 -f state=closed', '', 'closed', '#4', 'o/r'],
  ['gh release delete v1 -y', '', 'deleted', 'v1', undefined],
  ['npm version minor', 'v1.3.0', 'version bumped', 'v1.3.0', undefined],
  ['npm unpublish a@1.0.0', '', 'withdrawn', undefined, undefined],
  ['rails db:rollback', '', 'rolled back', undefined, undefined],
  ['git rebase main', 'Successfully rebased and updated refs/heads/tax.', 'rebased', undefined, undefined],
  ['helm install reset ./chart', '', undefined, undefined, undefined],
])('%s keeps its verb, number and repository', (line, output, verb, receipt, repository) => {
  expect(run(line, output).actions).toMatchObject([{ outcome: 'ok', verb, receipt, repository }]);
});

import { describe, expect, test } from 'vitest';
import { pending } from './run.ts';

const KINDS = {
  test: `npm test; npm run test:unit; pnpm --filter web test; yarn workspace api test; yarn jest src; bun test; npx -y vitest@4 run
    node --test; node test.js; node lib/x.test.cjs; python3.12 test_x.py; ./scripts/test.sh; bash run-tests.sh; python -m pytest -q
    uv run --with x python -m pytest; poetry run pytest; python manage.py test; env A=1 timeout 60 go test ./...; cargo +nightly test
    ./gradlew :app:testDebugUnitTest; mvn -q clean verify; dotnet test; bundle exec rspec; bin/rails test; vendor/bin/phpunit
    php artisan test; php vendor/bin/pest; composer test; Rscript -e 'devtools::test()'; R CMD check .; flutter test; swift test
    mix test; ctest -V; pytest -v; mvn -V test; DRY_RUN=1 npm test; make -j 4 test; just test; task test; mise run test:ci; mise exec go@1 -- go test; npx nx run-many -t test
    docker compose -f ci.yml exec -T web pytest; sudo -u ci bash -lc "cd api && pytest"; time deno task test`,
  lint: `npx eslint .; pnpm exec biome check; uvx ruff check .; black --check .; cargo clippy; cargo fmt --check; go vet ./...
    npm run format:check; dart analyze; bundle exec rubocop; pre-commit run -a`,
  types: 'npx tsc --noEmit; npm run type-check; mypy src; cargo check; vendor/bin/phpstan analyse',
  build:
    'npm run build; make; go build ./...; dotnet build; cmake --build out; mvn package -DskipTests; npm run build:types',
  commit: 'git -C api -c user.name=x commit -am fix; git cherry-pick abc1234',
  push: 'git push; git push --force-with-lease origin main',
  tag: 'git tag -a v1 -m one',
  merge:
    'git merge main; git rebase main; gh pr merge 2 --squash; glab mr merge 2; gh api -X PUT repos/o/r/pulls/2/merge',
  'pull request': 'gh pr create --fill; glab mr create',
  issue: 'gh issue close 4; gh api repos/o/r/issues -f title=x',
  comment: `gh -R o/r pr comment 2 -b hi; gh api graphql -f query='mutation { addComment }'`,
  release: `gh release create v1; npm run release; npx semantic-release --no-ci; npm version minor; yarn version --patch
    poetry version 2.0.0; uv version --bump patch; npx lerna version`,
  publish:
    'npm publish; cargo publish; python -m twine upload dist/a.whl; gem push a.gem; dotnet nuget push a; dart pub publish; docker compose push',
  deploy:
    'vercel --prod; npx wrangler deploy; kubectl -n prod apply -f a.yml; terraform apply; ./deploy.sh prod; make deploy; vercel; vercel --token abc; kubectl set env deploy/api A=1; docker stack deploy shop; argocd app sync shop',
  migration: `npm run db:migrate; pnpm prisma migrate deploy; alembic upgrade head; bin/rails db:migrate; php artisan migrate
    python manage.py migrate; dotnet ef database update; mix ecto.migrate; railway run -s api prisma migrate deploy
    heroku run -a shop "python manage.py migrate"; fly ssh console -C "bin/rails db:migrate"; mysql shop < db/012_tax.sql
    psql -c "alter table carts add tax int"`,
  request:
    'curl -sX DELETE https://example.com/a/1; curl -d a=1 https://example.com; http POST example.com/a; psql -c "delete from carts"',
  nothing: `echo "npm test && git push"; grep -r "git commit" .; npm view jest; npm install -D vitest; npm ci; bun ci; command -v pytest
    pytest --version; pytest --collect-only; jest --listTests; npm run test:watch; make -n test; cat test.js; test -f a; node -e "test()"
    bun -e "import 'test'"; git merge-base a b; git merge --abort; git tag; git tag -l 'v*'; git push --dry-run; git push -n; git stash push
    git commit --help; npm publish --dry-run; kubectl apply --dry-run=client -f a; terraform plan; rails db:migrate:status
    npm run migrate:create; prisma migrate status; gh pr view 2; gh api repos/o/r/issues; gh api -X GET search/issues -f q=a
    gh api graphql -f query='query { a }'; curl https://example.com; curl -X POST localhost:3000/a; curl -d a http://127.0.0.1/a
    curl -G -d q=1 https://example.com; curl -d '{"query":"{ a }"}' https://example.com/graphql; curl -X POST "$BASE/a"; make release
    vercel ls; vercel env pull; npm version; poetry version; kubectl create token ci; psql -f report.sql; psql -c "select 'drop table a'"
    cargo clippy -V; mypy -V; rustc -vV; rustc --print sysroot; npx eslint -v; yarn jest -v; ctest -N; pylint --list-msgs; swiftlint version
    npx lerna publish --dry; mvn deploy -DdryRun; make deploy DRY_RUN=true; env DRYRUN=yes ./publish.sh; npm_config_dry_run=true npm publish`,
};

describe.each(Object.entries(KINDS))('%s', (kind, lines) => {
  test.each(lines.split(/; |\n +/))('%s', (line) => {
    const { checks, actions } = pending(line);
    const found = [...checks.map(({ check }) => check), ...actions.map(({ action }) => action)];
    expect(found).toEqual(kind === 'nothing' ? [] : [kind]);
  });
});

test('a check is named as a person would type it again, with its folder', () => {
  expect(pending('D=web; cd $D && CI=1 timeout 60 npx jest -t "a b" 2>&1 | tail').checks).toEqual([
    { check: 'test', command: "npx jest -t 'a b'", folder: '/app/web', outcome: 'unknown' },
  ]);
});

test('a folder entered in a subshell is left with it', () => {
  expect(pending('(cd api && go test); npm test').checks.map(({ folder }) => folder)).toEqual(['/app/api', '/app']);
});

test('commands in a heredoc or an uncalled function do not run', () => {
  expect(pending("cat > a.sh <<'EOF'\ngit push\nEOF\nship() { git push; }").actions).toEqual([]);
});

test('the configuration adds commands by their leading words', () => {
  const extra = { checks: ['./ci/gate'], actions: [{ command: 'acme ship', kind: 'deploy' }] };
  expect(pending('ci/gate --fast && sudo acme ship eu && acme status', extra)).toMatchObject({
    checks: [{ command: 'ci/gate --fast' }],
    actions: [{ action: 'deploy', command: 'acme ship eu' }],
  });
});

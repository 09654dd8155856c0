import type { ActionKind, Outcome } from '../effects.ts';
import type { CommandTable } from '../syntax/command-table.ts';

/** Programs that do something one-way. The rows' notation is described at `CommandTable`. */
export const ACTIONS: CommandTable<ActionKind> = {
  commit: [
    'git commit !--short|--porcelain',
    'git cherry-pick|revert !-n|--no-commit|--abort|--quit|--skip',
    'jj commit',
  ],
  push: ['git push !-n', 'git subtree push', 'jj git push'],
  tag: ['git tag .+ !-l|--list|-d|--delete|-v|--verify|-n\\d*|--(no-)?(contains|merged|points-at|sort|format).*'],
  merge: [
    'git merge|rebase !--abort|--quit|--no-commit|--squash|--edit-todo|--show-current-patch',
    'gh pr merge !--disable-auto',
    'glab mr merge|accept',
  ],
  'pull request': [
    'gh pr create|new|edit|close|reopen|ready !-w|--web',
    'glab mr create|new|update|close|reopen !-w|--web',
  ],
  issue: ['gh|glab issue create|new|edit|update|close|reopen|delete|transfer !-w|--web'],
  comment: ['gh pr|issue comment|review', 'glab mr|issue note|comment|approve'],
  release: [
    'gh|glab release create|edit|upload|delete',
    'goreleaser release !--snapshot',
    'semantic-release|release-it|np !--no-ci|-d',
    'cargo release +--execute|-x',
  ],
  publish: [
    'npm|pnpm|yarn|bun|deno|jsr|lerna|changeset|vsce|ovsx|cargo|uv|poetry|hatch|flit|pdm|maturin publish|unpublish|yank !-n',
    'yarn npm publish',
    'twine upload',
    'gem|nuget|docker|podman|helm push',
    'docker +build|buildx +--push',
    'dotnet nuget push',
    'dart|flutter pub publish !-n',
    'mix hex.publish',
    'pod trunk push',
    'mvn|mvnw +deploy|release:perform',
    'gradle|gradlew|sbt +(.*:)?publish(?!.*Local)\\w*',
    'rscript|r +.*devtools::(release|submit_cran).*',
  ],
  deploy: [
    'vercel deploy|promote|rollback',
    'vercel +--prod !build|ls|list|logs|inspect|env|pull',
    'netlify|fly|flyctl|firebase|wrangler|serverless|sls|cdk|sam|kamal|eb|convex|azd deploy',
    'wrangler|supabase pages|functions|versions deploy',
    'railway|pulumi|azd up',
    'terraform|tofu|terragrunt|pulumi|cdk apply|destroy',
    'kubectl apply|create|delete|patch|replace|scale',
    'kubectl rollout restart|undo',
    'helm install|upgrade|uninstall|rollback',
    'gcloud run|app|functions deploy',
    'aws cloudformation|lambda|ecs deploy|(create|update|delete)-(stack|function-code|service)',
    'az webapp|containerapp|functionapp deploy|up',
    'ansible-playbook !--check|-C|--syntax-check|--list-.*',
    'cap \\w+ deploy',
    'mkdocs gh-deploy',
    'rscript|r +.*rsconnect::deploy.*',
  ],
  migration: [
    'prisma migrate dev|deploy|reset !--create-only',
    'prisma|supabase db push|reset',
    'supabase migration up',
    'drizzle-kit migrate|push',
    'knex migrate:(latest|up|down|rollback)',
    'sequelize|sequelize-cli|rails|rake db:(migrate(:(undo|up|down|redo))?|rollback|schema:load)',
    'typeorm +migration:(run|revert)',
    'wrangler d1 migrations apply',
    'alembic upgrade|downgrade !--sql',
    'flask db upgrade|downgrade',
    'python|py|php (.*/)?(manage.py|artisan) migrate(:(fresh|refresh|rollback|reset))? !--plan|--check',
    'django-admin|manage.py|artisan|flyway migrate(:(fresh|refresh|rollback|reset))? !--plan|--check',
    'php|console +doctrine:migrations:migrate',
    'liquibase update|rollback',
    'mvn|mvnw|gradle|gradlew +flyway:migrate|flywayMigrate|liquibase:update',
    'goose|migrate|dbmate +up|down',
    'sqlx|diesel|atlas migrate|migration|schema run|revert|redo|apply',
    'dotnet ef database update',
    'mix ecto.(migrate|rollback|reset)',
  ],
  request: [
    'gh workflow run',
    'gh run rerun|cancel',
    'gh|glab repo|gist|label|secret|variable create|delete|fork|edit|rename|archive|set',
    'glab ci run|retry',
    'aws s3 rm|mb|rb',
    'aws s3 cp|sync|mv .+ s3://.*',
  ],
};

/** Words that make a package script, task or script file an action. */
export const ACTION_NAMES: [ActionKind, string][] = [
  ['migration', 'migrate'],
  ['deploy', 'deploy'],
  ['publish', 'publish'],
  ['release', 'release'],
];

/** Words that make it something else: `migrate:status`, `build-release`. */
export const NOT_ACTION_NAMES = `test tests spec check verify validate lint build dry dryrun status list plan diff create new make
  generate gen notes prepare prep config local help logs`;

/** Lines by which these programs report success. The first group, if any, is the receipt. */
export const RECEIPTS: Partial<Record<ActionKind, RegExp[]>> = {
  merge: [
    /^(?:Merge made by|Fast-forward|Already up.to.date|Successfully rebased)/m,
    /^✓ (?:Merged|Squashed and merged|Rebased and merged)/m,
  ],
  publish: [
    /^\+ (\S+@\d\S*)$/m,
    /^ *Published (\S+ v\S+)/m,
    /^Successfully registered gem: (.*)/m,
    /^View at:\n(\S+)/m,
    /^(\S+): digest: sha256:/m,
    /Your package was pushed|Successfully (?:uploaded|published)|^Package published|BUILD SUCCESS/m,
  ],
  deploy: [
    /^(?:✅ +)?(?:Production|Preview|Website URL|Hosting URL|Service URL): +(https:\S+)/m,
    /^(?:Deployed .*\n +|Visit your newly deployed app at |.*Deployment complete! .*?)(https:\S+)/m,
    /^(?:Apply|Destroy) complete!|Deploy complete!|^STATUS: deployed|^\S+\/\S+ (?:created|configured|unchanged|restarted)$/m,
  ],
  migration: [
    /^ *Applying (\S+?)\.\.\. OK/m,
    /^== (\d+ \w+): migrated/m,
    /Running upgrade \w* -> (\w+)/m,
    /^ +(\d{4}_\w+) \.+ .*DONE$/m,
    /^Applying migration '(\w+)'\.\nDone\./m,
    /migrations have been successfully applied|migrations applied successfully|database is now in sync|Successfully applied \d+ migration/m,
    /No (?:pending )?migrations to apply|Nothing to migrate|^Batch \d+ run|== Migrated \d+/m,
  ],
};

/** Lines by which they report failure. */
export const REFUSALS: Partial<Record<ActionKind, RegExp>> = {
  commit:
    /^nothing (?:added )?to commit|^no changes added to commit|^husky - .*(?:failed|exited)|\.{4}Failed$|^Aborting commit|^Author identity unknown|^error: (?:gpg failed|could not (?:apply|revert))|^fatal: failed to write commit/m,
  push: /^ *! \[.*rejected\]|^error: failed to push|^fatal: (?:unable to access|Could not read from remote|Authentication failed|The current branch .* no upstream)/m,
  tag: /^fatal: tag .* already exists/m,
  merge:
    /^Automatic merge failed|^error: cannot rebase|^CONFLICT \(|not something we can merge|Not possible to fast-forward|overwritten by merge|is not mergeable|^GraphQL: .*mergePullRequest/m,
  'pull request':
    /^a pull request for branch .* already exists|^pull request (?:create|update) failed|^aborted: you must first push/m,
  publish: /^npm (?:ERR!|error) |^error: failed to publish|^ERROR +HTTPError|^denied: |BUILD FAIL/m,
  deploy: /^(?:│ )?Error: |^Error from server|^✘ \[ERROR\]|^ERROR: \(gcloud/m,
  migration:
    /^Error: P\d{4}|^(?:rails|rake|bin\/rails) aborted!|^(?:django\.db|sqlalchemy|alembic)\.\S+: |^FAILED: |SQLSTATE\[|^ *Applying \S+Traceback /m,
};

/** Lines after which the exit status says nothing about the action, and what became of it. */
export const DESPITE_STATUS: Partial<Record<ActionKind, [RegExp, Outcome][]>> = {
  merge: [
    // `gh pr merge --delete-branch` tidies up only once it has merged.
    [/^failed to delete (?:local|remote) branch|^failed to run git: fatal: .* already (?:used by|checked out)/m, 'ok'],
    [/will be (?:added to the merge queue|automatically merged)|^Stopped at [0-9a-f]{7}/m, 'unknown'],
  ],
  release: [[/no new version is released|a new version won.t be published/, 'unknown']],
};

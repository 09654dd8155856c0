import type { ActionKind } from '../effects.ts';

/** What psql prints for each statement that wrote. */
const SQL_TAG = /^(?:(?:CREATE|ALTER|DROP|TRUNCATE) [A-Z ]+|(?:INSERT 0|UPDATE|DELETE|MERGE) [1-9]\d*|GRANT|REVOKE)$/m;

/** Lines by which these programs report success. The first group, if any, is the receipt. */
export const RECEIPTS: Partial<Record<ActionKind, RegExp[]>> = {
  merge: [
    // Git leaves these untranslated, as it does the ref in the last line of a rebase.
    /^(?:Merge made by|Fast-forward|Successfully rebased)|^Rebasing \(\d+\/\d+\)\n+.*refs\/heads\//m,
    /^✓ (?:Merged|Squashed and merged|Rebased and merged)/m,
  ],
  'pull request': [/^✓ (?:Closed|Reopened|Pull request \S+ is (?:marked|converted))/m],
  issue: [/^[✓✔] (?:Closed|Reopened|Deleted)/m],
  comment: [/^✓ (?:Approved|Reviewed|Requested changes)/m],
  request: [
    /^✓ (?:Created|Deleted|Edited|Renamed|Archived|Set|Request)|^(?:upload|copy|delete|move|(?:make|remove)_bucket): /m,
    SQL_TAG,
  ],
  release: [
    /Created tag (\S+)/,
    /tagging release (\S+)/,
    /^(v\d+\.\d+\.\d+\S*)$/m,
    /^Bumping version from \S+ to (\S+)/m,
    /release succeeded after/,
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
    /^(?:Apply|Destroy) complete!(?! Resources: (?:0 \w+[,.] ?)+$)|Deploy complete!|^STATUS: deployed|^release ".*" uninstalled|^Rollback was a success/m,
    /^\S+(?:\/\S+| ".*") (?:created|configured|restarted|deleted|patched|replaced|scaled|labeled|annotated|exposed|rolled back|\w+ updated)(?: from .*)?$/m,
    /^Successfully created\/updated stack/m,
  ],
  migration: [
    /^ *Applying (\S+?)\.\.\. OK/m,
    /^== (\d+ \w+): migrated/m,
    /Running upgrade \w* -> (\w+)/m,
    /^ +(\d{4}_\w+) \.+ .*DONE$/m,
    /^Applying migration '(\w+)'\.\nDone\./m,
    /migrations have been successfully applied|migrations applied successfully|database is now in sync|Successfully applied \d+ migration/m,
    /^Batch \d+ (?:run|rolled back)|== Migrated \d+|^== .*: (?:migrated|reverted)|Running downgrade|^ *Unapplying .* OK|has been executed successfully/m,
    SQL_TAG,
  ],
};

/** Lines by which they report failure. */
export const REFUSALS: Partial<Record<ActionKind, RegExp>> = {
  commit:
    /^nothing (?:added )?to commit|^no changes added to commit|^husky - .*(?:failed|exited)|\.{4}Failed$|^Aborting commit|^Author identity unknown|^error: (?:gpg failed|could not (?:apply|revert))|^fatal: failed to write commit/m,
  push: /^ *! \[.*rejected\]|^error: failed to push|^ {4}git push --set-upstream |^fatal: (?:unable to access|Could not read from remote|Authentication failed|The current branch .* no upstream)/m,
  tag: /^fatal: tag .* already exists/m,
  merge:
    /^Automatic merge failed|^error: cannot rebase|^CONFLICT \(|not something we can merge|Not possible to fast-forward|overwritten by merge|is not mergeable|^GraphQL: .*mergePullRequest/m,
  'pull request':
    /^a pull request for branch .* already exists|^pull request (?:create|update) failed|^aborted: you must first push/m,
  publish: /^npm (?:ERR!|error) |^error: failed to publish|^ERROR +HTTPError|^denied: |BUILD FAIL/m,
  deploy: /^(?:│ )?Error: |^Error from server|^✘ \[ERROR\]|^ERROR: \(gcloud/m,
  migration:
    /^Error: P\d{4}|^(?:rails|rake|bin\/rails) aborted!|^(?:django\.db|sqlalchemy|alembic)\.\S+: |^FAILED: |SQLSTATE\[|^ *Applying \S+Traceback |^(?:psql:\S+ )?ERROR(?:: {2}| \d+ \()|^psql: error/m,
};

/** Lines by which they say that there was nothing to do, and exit with 0. */
export const NO_CHANGE: Partial<Record<ActionKind, RegExp>> = {
  push: /^Everything up-to-date/gm,
  merge: /^Already up.to.date|^(?:Current branch \S+|HEAD) is up to date\.$|^! Pull request \S+ was already merged/gm,
  'pull request': /^! Pull request .* is already /gm,
  issue: /^! Issue .* is already |^Issue already /gm,
  release:
    /no new version is released|a new version won.t be published|No changed packages to|No unreleased changesets/g,
  publish:
    /No (?:new |changed |unpublished )(?:packages|projects) (?:to|that should be) publish|There are no new packages/g,
  deploy:
    /^\S+\/\S+ (?:unchanged|patched \(no change\))$|^No changes\. |complete! Resources: (?:0 \w+[,.] ?)+$|^No changes to deploy|\(no changes\)$|^No resources found/gm,
  migration:
    /No (?:pending )?migrations (?:to (?:apply|run)|are pending|were executed)|Nothing to (?:migrate|rollback)|[Aa]lready (?:up.to.date|in sync|up$)|No migration necessary|No migrations were applied|database is up to date|no migrations to run|^no change$|Will assume \S*transactional DDL/gm,
  request: /^(?:INSERT 0|UPDATE|DELETE) 0$/gm,
};

/** A tool or script says that it only shows what it would do. */
export const DRY_RUN =
  /^.*(?:[[(](?:server )?dry[ _-]?run[\])]|\b(?:in|is a|was a) dry[ _-]?run\b|Release note for version ).*|^[^\w\n]*(?:dry[ _-]?run\b(?!\W*(?:false|no|off|0|disabled)\b)|would (?:have )?(?:deploy|publish|release|appl|run|execute|migrate|upload|push)).*/gim;

/** A forge has only promised to merge. */
export const QUEUED =
  /will be (?:added to the merge queue|automatically merged)|is set by the merge queue|already queued to merge|[Ww]ill (?:auto-merge|merge when)/;

/** `gh pr merge --delete-branch` tidies up only once it has merged, so these mean success whatever its exit status. */
export const FAILED_TIDYING =
  /^failed to delete (?:local|remote) branch|^failed to run git: fatal: .* already (?:used by|checked out)/m;

/** A rebase waits for the user, and exits with 0. */
export const PAUSED = /^Stopped at [0-9a-f]{7}|^ +git rebase --continue$/m;

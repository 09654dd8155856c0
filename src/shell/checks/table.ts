import type { CheckKind } from '../effects.ts';
import type { CommandTable } from '../syntax/command-table.ts';

/** Programs that are checks. The rows' notation is described at `CommandTable`. */
export const CHECKS: CommandTable<CheckKind> = {
  test: [
    'vitest !list|init|bench|watch',
    'jest|mocha|ava|tap|uvu|jasmine|bats|pytest|py.test|unittest|nose2|tox|nox|rspec|cucumber|behave !-l',
    'phpunit|pest|paratest|behat|ctest|gotestsum|prove|busted|invoke-pester',
    'npm t|test|tst',
    'node|tsx +--test',
    'bun|deno|playwright|ng|react-scripts|hardhat|forge|hatch|dbt|bazel|bazelisk|meson|stack|cabal|lein|dune test',
    'cypress|codecept|ginkgo run',
    'go test !-list|-c',
    'cargo test|t|nextest|llvm-cov|tarpaulin !list|--no-run',
    'dotnet|swift|dart|flutter|mix|rails|django-admin|manage.py|artisan|zig|gleam test(:.*)?',
    'python|py|php (.*/)?(manage.py|artisan) test',
    'mvn|mvnw +test|verify|integration-test !-DskipTests.*|-Dmaven.test.skip.*|deploy',
    'gradle|gradlew +(.*:)?(test\\w*|check|\\w+Test) !-x',
    'sbt|mill|xcodebuild +(.*[./])?test.*',
    'rscript|r +.*(devtools::(test|check)|testthat::test_|test_(dir|file|local)\\(|rcmdcheck|tinytest::).*',
    'r CMD check',
  ],
  lint: [
    'eslint|oxlint|stylelint|markdownlint|markdownlint-cli2|standard|xo|knip|publint|shellcheck|actionlint|hadolint',
    'flake8|pylint|bandit|yamllint|codespell|staticcheck|revive|rubocop|standardrb|brakeman|phpcs|ktlint|detekt|tflint',
    'swiftlint|clang-tidy|cppcheck|invoke-scriptanalyzer',
    'biome check|lint|ci',
    'prettier +--check|-c',
    'ruff check',
    'ruff|black|isort|cargo|rustfmt|deno|terraform|oxfmt +--check|--check-only|-check !test',
    'next|ng|deno|expo|sqlfluff|helm|buf lint',
    'pre-commit|prek|golangci-lint run',
    'go vet',
    'cargo clippy',
    'dart|flutter analyze',
    'dart|dotnet|mix format +--set-exit-if-changed|--verify-no-changes|--check-formatted',
    'mix credo',
    'php +-l',
    'pint|php-cs-fixer +--test|check',
    'bash|sh|zsh +-n',
    'node|ruby +--check|-c',
    'terraform|tofu validate',
    'gradle|gradlew|mvn|mvnw +(.*:)?(lint\\w*|detekt|ktlintCheck|spotlessCheck|checkstyle\\w*)|\\w+:check',
    'rscript|r +.*lintr::.*',
  ],
  types: [
    'tsc|tsgo|vue-tsc|svelte-check !--init|-v|-w',
    'mypy|pyright|basedpyright|phpstan|psalm',
    'ty|pyrefly|cargo|deno|astro|flow|steep check',
    'srb tc',
    'nuxi|nuxt typecheck',
    'mix dialyzer',
  ],
  build: [
    'go|cargo|dotnet|swift|zig|bazel|bazelisk|stack|cabal|dune|forge|gleam|flutter|wasm-pack|uv|poetry|hatch|maturin build',
    'vite|next|nuxt|nuxi|astro|ng|nest|parcel|tauri|docusaurus|react-scripts|mkdocs|mdbook|jekyll|docker|podman build',
    'docker compose|buildx build',
    'cargo test +--no-run',
    'webpack|rollup|tsup|tsdown|msbuild|ninja|javac|kotlinc|rustc|py_compile|compileall|sphinx-build !serve|-w|-v|-V|-version',
    'gcc|g++|clang|clang++|cc +.*\\.(c|cc|cpp|cxx) !-E',
    'cmake +--build',
    'mix|dart|meson|sbt|hardhat compile',
    'mvn|mvnw +compile|test-compile|package|install|verify !deploy',
    'gradle|gradlew|xcodebuild +(.*:)?(build|assemble\\w*|compile\\w+)',
    'r CMD build|INSTALL',
  ],
};

/** Words that make a package script, task or script file a check. The first kind that has one decides. */
export const CHECK_NAMES: [CheckKind, string][] = [
  ['types', 'typecheck typechecks types tsc type mypy pyright'],
  ['lint', 'lint linter eslint stylelint clippy vet ruff rubocop biome analyze analyse phpstan'],
  ['test', 'test tests spec specs e2e unit pytest vitest jest rspec coverage smoke ci'],
  ['build', 'build compile'],
  ['lint', 'check checks validate verify quality qa'],
];

/** Words that make it something else: `test:watch`, `build-clean`. */
export const NOT_CHECK_NAMES = `watch dev serve server start clean setup install generate gen seed ui open list reset up down
  create helper helpers util utils data fixtures update deploy publish release migrate report`;

/** Runners that never fail in silence, whatever the script that they run does. */
export const ANNOUNCE_FAILURE = 'pnpm yarn bun make gmake just task mise turbo';

/** Programs for which `-v` asks for the version. For the others it asks for more detail. */
export const VERSION_BY_V = `eslint stylelint jest vitest jasmine bats rspec rubocop standardrb prettier markdownlint
  hadolint tsc tsgo vue-tsc psalm tflint ktlint make gmake`;

/** Programs that exit with 0 after reporting failures, unless they are told otherwise. */
export const ALWAYS_EXIT_ZERO = 'invoke-pester invoke-scriptanalyzer rscript r';

import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { throwawayEnv } from '../../scripts/throwaway-env.mjs';
import { setup as claude } from '../../src/hosts/claude/setup.ts';
import { setup as copilot } from '../../src/hosts/copilot/setup.ts';
import { setup as gemini } from '../../src/hosts/gemini/setup.ts';
import { gitDiagnostics } from '../../src/setup/health/git.ts';
import { shellQuote } from '../../src/text/shell-quote.ts';
import { HAS_SH, slashed } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

const STORE = resolve('/store');

/** `files` gives the settings of each file whose path ends so. */
function inspect(setup, files, env = {}) {
  const readSettings = (path) => Object.entries(files).find(([ending]) => slashed(path).endsWith(ending))?.[1] ?? {};
  const place = {
    env: { ...throwawayEnv(resolve('/home/me')), DOGEAR_HOME: STORE, ...env },
    root: '/shop',
    mainRoot: '/shop',
  };
  return setup.inspect({ ...place, files: [], readSettings }).map(({ level, message }) => `${level}: ${message}`);
}

test.each([claude, copilot])('$program: only a managed file can allow managed hooks alone', (setup) => {
  const policy = { allowManagedHooksOnly: true };
  expect(inspect(setup, { '/managed-settings.json': policy })).toEqual([
    expect.stringMatching(/^problem: "allowManagedHooksOnly"/),
  ]);
  expect(
    inspect(setup, { '/managed-settings.json': { allowManagedHooksOnly: false }, '/settings.json': policy }),
  ).toEqual([]);
});

const [USER, PROJECT] = ['/me/.gemini/settings.json', '/shop/.gemini/settings.json'];
const sandboxed = (value) => ({ [USER]: { tools: { sandbox: value } } });

test.each([
  [{ [USER]: { experimental: { contextManagement: true } } }, {}, /^problem.*contextManagement/],
  [{ [PROJECT]: { experimental: { powerUserProfile: true } } }, {}, /^problem.*powerUserProfile/],
  [
    {
      [USER]: { experimental: { contextManagement: true } },
      [PROJECT]: { experimental: { contextManagement: false } },
    },
    {},
    /^$/,
  ],
  [sandboxed('docker'), {}, /^problem: "tools.sandbox"/],
  [sandboxed({ enabled: false, command: 'docker' }), {}, /^$/],
  [sandboxed('docker'), { GEMINI_SANDBOX: '0' }, /^$/],
  [{}, { GEMINI_SANDBOX: 'podman' }, /^problem: GEMINI_SANDBOX/],
  [sandboxed('sandbox-exec'), {}, /^warning.*cannot write to \S*store/],
  [sandboxed({ enabled: true, command: 'sandbox-exec', allowedPaths: [STORE] }), {}, /^$/],
  [
    { '/it.json': { hooksConfig: { enabled: false } } },
    { GEMINI_CLI_SYSTEM_SETTINGS_PATH: '/it.json' },
    /^problem.*hook off/,
  ],
])('Gemini CLI with %j and %j', (files, env, expected) => {
  expect(inspect(gemini, files, env).join('\n')).toMatch(expected);
});

test("names git's refusal of another user's repository, and a missing git", () => {
  const box = sandbox({ git: true });
  const check = (env) => gitDiagnostics({ root: box.project, mainRoot: box.project, env: { ...box.env, ...env } });
  expect(check({})).toMatchObject([{ level: 'ok' }]);
  expect(check({ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1' })).toMatchObject([
    { level: 'problem', fix: expect.stringContaining(`safe.directory ${shellQuote(box.project)}`) },
  ]);
  const PATH = join(box.project, 'bin');
  expect(check({ PATH })).toMatchObject([{ level: 'warning', message: expect.stringContaining('not found') }]);
});

test.runIf(HAS_SH)('names an old git', () => {
  const box = sandbox({ git: true });
  box.writeProgram('bin/git', 'git version 2.25.1');
  const env = { ...box.env, PATH: join(box.project, 'bin') };
  expect(gitDiagnostics({ root: box.project, mainRoot: box.project, env })).toMatchObject([
    { level: 'problem', fix: 'Install git 2.28 or later.' },
  ]);
});

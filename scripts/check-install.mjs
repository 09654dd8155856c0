// Installs the last commit in each way that the README gives, outside the checkout, and uses it in a throwaway home.
// npm run test:install [-- NODE ...] also uses the package under each NODE: the path of another release's `node`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const REQUEST = 'Add refunds to the export';
const NOT_FOR_USERS = /^(?:src|test|bench|scripts|state|node_modules)\/|\.(?:ts|map|tgz)$/;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dogear-install-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function run(program, args, options) {
  return execFileSync(program, args, { encoding: 'utf8', ...options });
}

function versionOf(node, options) {
  return run(node, ['--version'], options).trim();
}

/** What `npm run` adds to the environment would tie the inner npm to this checkout. */
function npm(cwd, ...args) {
  const entries = Object.entries(process.env).filter(([name]) => !/^npm_config_(?:local_)?prefix$/.test(name));
  const PATH = process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':');
  return run('npm', [...args, '--no-audit', '--no-fund'], { cwd, env: { ...Object.fromEntries(entries), PATH } });
}

/** The executable's first line finds Node on the PATH, and `init` writes that Node into the hook. */
function use(dogear, home, node = process.execPath) {
  const cwd = join(home, 'shop');
  mkdirSync(cwd, { recursive: true });
  const options = { cwd, env: { HOME: home, PATH: `${dirname(node)}:/usr/bin:/bin` } };
  assert.equal(versionOf('node', options), versionOf(node), `${node} must be named "node"`);
  const transcript = join(home, 'session.jsonl');
  const message = { role: 'user', content: REQUEST };
  const record = { parentUuid: null, uuid: 'u1', type: 'user', sessionId: 's1', cwd, timestamp: new Date(), message };
  writeFileSync(transcript, `${JSON.stringify(record)}\n`);

  run(dogear, ['init', '--host', 'claude'], options);
  const { hooks } = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8'));
  const payload = {
    hook_event_name: 'SessionStart',
    source: 'compact',
    session_id: 's1',
    transcript_path: transcript,
    cwd,
  };
  const reply = run('sh', ['-c', hooks.SessionStart[0].hooks[0].command], {
    ...options,
    input: JSON.stringify(payload),
  });
  assert.match(JSON.parse(reply).hookSpecificOutput.additionalContext, new RegExp(REQUEST));
  assert.match(run(dogear, ['brief', '--session', 's1'], options), new RegExp(REQUEST));
}

const builder = versionOf('node');
const otherNodes = process.argv.slice(2).map((path) => resolve(path));
for (const node of otherNodes) assert.notEqual(versionOf(node), builder, `${node} is the release that builds`);

const clone = join(scratch, 'clone');
run('git', ['clone', '--quiet', process.cwd(), clone]);
const [{ filename, files }] = JSON.parse(npm(clone, 'pack', '--json', '--pack-destination', scratch));
const paths = files.map(({ path }) => path);
assert.deepEqual(
  paths.filter((path) => NOT_FOR_USERS.test(path)),
  [],
);
for (const path of ['LICENSE', 'dist/NOTICES.txt']) assert.ok(paths.includes(path), `${path} is not in the package`);
// Nothing that is installed may lean on the clone's build.
for (const built of ['node_modules', 'dist']) rmSync(join(clone, built), { recursive: true });

const sources = { tarball: join(scratch, filename), git: `git+${pathToFileURL(clone)}` };
for (const [name, source] of Object.entries(sources)) {
  const [prefix, project] = ['global', 'local'].map((scope) => join(scratch, `${name}-${scope}`));
  npm(scratch, 'install', '--global', '--prefix', prefix, source);
  use(join(prefix, 'bin/dogear'), `${prefix}-home`);
  console.log(`ok: global install from ${name}`);

  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  npm(project, 'install', '--save-dev', source);
  assert.ok(!existsSync(join(project, 'node_modules/commander')), 'the package has no dependency to install');
  use(join(project, 'node_modules/.bin/dogear'), `${project}-home`);
  console.log(`ok: project install from ${name}`);
}

// A package is built once, and outlives the Node that built it.
for (const [index, node] of otherNodes.entries()) {
  use(join(scratch, 'tarball-global/bin/dogear'), join(scratch, `node-${index}-home`), node);
  console.log(`ok: built under Node ${builder}, used under ${versionOf(node)}`);
}
if (otherNodes.length === 0) console.log('skipped: use under another Node release, as none was given');

// One user's way through dogear on Windows, from `init` to `uninstall`. Arguments, if any, name the hosts.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HOSTS as SESSIONS } from '../../bench/hosts.ts';
import { copyFolder } from '../../scripts/copy-folder.mjs';
import { throwawayEnv } from '../../scripts/throwaway-env.mjs';
import { HOSTS } from '../../src/hosts/list.ts';
import { DOGEAR, sandbox } from '../support/sandbox.ts';
import { WAYS } from './clients.ts';
import { runIn } from './shells.ts';

const PIN = 'Суммы храним в копейках, 不要改';
const PLAN = 'docs/plans/возвраты.md';
const RULES = [
  { name: 'no-search', commands: ['rg'], reason: 'Ищите по индексу.' },
  { name: 'frozen', edit: ['src/старое'], reason: 'That code is frozen.' },
];
const THEIR_SETTINGS = '{\r\n  "model": "opus"\r\n}\r\n';

const box = sandbox({ user: 'Иван 李', name: 'My Shop' });
// The store and the configuration go where they would for a user, and the plugins see this profile too.
const env = { ...throwawayEnv(box.home), POWERSHELL_TELEMETRY_OPTOUT: '1' };
for (const variables of [process.env, box.env]) {
  for (const name of Object.keys(variables)) delete variables[name];
  Object.assign(variables, env);
}
// Windows has no HOME, except in Git Bash.
for (const variables of [process.env, box.env]) delete variables.HOME;
box.store = join(env.LOCALAPPDATA, 'dogear');
mkdirSync(env.LOCALAPPDATA, { recursive: true });

// Where `npm install --global` puts the package.
const main = join(env.APPDATA, 'npm/node_modules/dogear/dist/dogear.cjs');
copyFolder(dirname(DOGEAR), dirname(main));
const dogear = (args: string) =>
  runIn('cmd', `"${process.execPath}" "${main}" ${args}`, { cwd: box.project, env: box.env });

const holds = (text: string, ...parts: string[]) => {
  for (const part of parts) assert.ok(text.includes(part), `"${part}" is not in:\n${text}`);
};

async function step(name: string, work: () => unknown): Promise<void> {
  try {
    await work();
    console.log(`ok: ${name}`);
  } catch (error) {
    console.log(`FAILED: ${name}\n${error.stack}`);
    process.exitCode = 1;
  }
}

async function workWith(host: string, way, file: string): Promise<void> {
  const it = SESSIONS[host](box, Date.now() - 60_000);
  const client = await way.open(box, it, file);
  it.session.prompt('Добавь возвраты.');
  it.session.read(PLAN, box.read(PLAN));
  it.session.bash('gh pr create --fill', 'https://github.com/dev/shop/pull/212\r\n');
  holds(await client.compact(), 'Session record from dogear', '#212', PIN, PLAN, 'Экспорт возвратов');
  holds(await client.useTool(), 'refused', RULES[0].reason);
  const { session, problems } = JSON.parse(dogear(`status --json --session ${it.session.sessionId}`));
  holds(dogear(`status --session ${it.session.sessionId}`), PIN);
  assert.deepEqual([session.host, problems], [host, []]);
}

const plan = box.write(PLAN, '# План\r\n\r\n- [x] Модель\r\n- [ ] Экспорт возвратов\r\n');
const hourAgo = new Date(Date.now() - 3_600_000);
utimesSync(plan, hourAgo, hourAgo);

const named = process.argv.slice(2);
const hosts = HOSTS.filter(({ name }) => named.length === 0 || named.includes(name));
const place = { env: box.env, root: box.project, mainRoot: box.project };
const files = await Promise.all(hosts.map(async (host) => (await host.setup()).file('user', place)));
const theirs = box.write(join(box.home, '.claude/settings.json'), THEIR_SETTINGS);
console.log(`Node ${process.version} on ${process.platform}, with the profile ${box.home}`);

await step('init', () => {
  assert.equal(hosts.length, named.length || HOSTS.length, 'an argument is not the name of a host');
  for (const { name } of hosts) dogear(`init --host ${name}`);
  for (const file of files) assert.ok(file.startsWith(box.home) && existsSync(file), file);
});

await step('a pin, and guards from the configuration in APPDATA', () => {
  box.write(join(env.APPDATA, 'dogear/config.json'), { guards: { rules: RULES } });
  dogear(`pin --project "${PIN}"`);
  dogear('guard on');
  holds(dogear('guard test src\\старое\\cart.js'), 'refused', RULES[1].reason);
  holds(dogear('guard test src\\новое\\cart.js'), 'allowed');
});

for (const [index, { name }] of hosts.entries()) {
  const ways = WAYS[name] ?? [];
  for (const way of ways) {
    if (way.isMissing?.()) console.log(`skipped: ${name} through ${way.name}, which is not installed`);
    else await step(`${name} through ${way.name}: brief, guard, status`, () => workWith(name, way, files[index]));
  }
  if (ways.every((way) => way.isMissing?.()))
    await step(name, () => assert.fail('It has no row in test/windows/clients.ts, or none of its shells is here.'));
}

await step('doctor', () => {
  const { findings } = JSON.parse(dogear('doctor --json || exit 0'));
  assert.equal(
    findings.filter(({ message }) => message.includes('answers a test call')).length,
    hosts.length,
    JSON.stringify(findings),
  );
});

await step('uninstall', () => {
  dogear('uninstall');
  assert.equal(box.read(theirs), THEIR_SETTINGS);
  assert.deepEqual(
    files.filter((file) => file !== theirs && existsSync(file)),
    [],
  );
  assert.deepEqual(
    readdirSync(box.store, { recursive: true }).filter((name) => name.endsWith('.cmd')),
    [],
  );
});

rmSync(box.folder, { recursive: true, maxRetries: 10 });

import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HAS_FILE_MODES, HAS_SH } from '../support/platform.ts';
import { DOGEAR } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';
import { PLANTED_SECRETS } from '../support/secrets.ts';

const AFTER = { hook_event_name: 'SessionStart', source: 'compact' };
const contents = (box) => Object.fromEntries(box.storedFiles().map((path) => [path, readFileSync(path, 'utf8')]));

function used(box = undefined) {
  const it = scene({ box });
  it.session.prompt('Add refunds.').read('SPEC.md', it.put('SPEC.md', `Spec of ${it.key}.`));
  it.session.bash('git commit -am Refunds', '[main 4be91c2] Refunds');
  it.box.run(['pin', 'Use cents.']);
  it.compact();
  return it;
}

test.runIf(HAS_FILE_MODES)('only the owner can read the store', () => {
  const { box } = used();
  for (const name of ['.', ...readdirSync(box.store, { recursive: true })]) {
    const stats = statSync(join(box.store, name));
    expect([name, stats.mode & 0o777]).toEqual([name, stats.isDirectory() ? 0o700 : 0o600]);
  }
});

test('with any one file cut short or garbled, the brief still comes, and lost user data is named and left alone', () => {
  const it = used();
  it.box.run(['handoff']);
  it.box.write('SPEC.md', 'Changed.');
  const intact = join(it.box.folder, 'intact');
  cpSync(it.box.store, intact, { recursive: true });
  for (const [index, [path, text]] of Object.entries(contents(it.box)).entries()) {
    rmSync(it.box.store, { recursive: true });
    cpSync(intact, it.box.store, { recursive: true });
    const damaged = index % 2 ? text.slice(0, text.length / 2) : '{"at":"\u0000","entries":[7]}';
    writeFileSync(path, damaged);
    it.session.say('Next.');
    it.save();
    expect(it.hook(AFTER).context, path).toContain('commit 4be91c2');
    const { problems, lastError } = it.box.json(['status']);
    if (!/notes|snapshots|handoff/.test(relative(it.box.store, path))) continue;
    expect([...problems, lastError?.message].join(' ')).toContain(`${path} is damaged`);
    expect(readFileSync(path, 'utf8')).toBe(damaged);
  }
});

test('a store from a newer version is left untouched, with a clear message', () => {
  const it = used();
  it.box.write(join(it.box.store, 'format.json'), { version: 2 });
  const before = contents(it.box);
  it.session.prompt('Now the guide.');
  expect(it.compact()).toContain('Now the guide.');
  expect(it.start().notice).toContain('from a newer dogear');
  expect(it.box.json(['status']).problems).toEqual([expect.stringContaining('from a newer dogear')]);
  for (const args of [
    ['pin', 'More.'],
    ['reset', '--all', '--yes'],
    ['unpin', 'cents'],
  ]) {
    expect(it.box.run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining('Upgrade dogear') });
  }
  expect(contents(it.box)).toEqual(before);
});

describe('a store that takes no more', () => {
  const limited = (it, blocks, args, input = '') =>
    spawnSync('sh', ['-c', `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, DOGEAR, ...args], {
      cwd: it.box.project,
      env: it.box.env,
      encoding: 'utf8',
      input,
    });

  test.runIf(HAS_SH)('full: a write that is cut short replaces nothing, and the brief still comes', () => {
    const it = used();
    const title = 'A long task '.repeat(40).trim();
    it.box.run(['task', 'add', title]);
    expect(limited(it, 1, ['task', 'done', 'long'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Cannot write'),
    });
    expect(it.box.json(['task'])).toMatchObject([{ text: title, status: 'open' }]);
    const { status, stdout } = limited(it, 0, ['hook', 'claude'], JSON.stringify(it.payload(AFTER)));
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { systemMessage: expect.stringContaining('Cannot write') }]);
    expect(stdout).toMatch(/Use cents\..*4be91c2/);
    expect(it.box.storedFiles().filter((path) => path.includes('.tmp-'))).toEqual([]);
  });

  test.runIf(HAS_FILE_MODES)('read-only: queries and hooks answer, and status says why nothing is saved', () => {
    const it = used();
    // Permissions do not bind root, so root runs dogear as nobody, from a copy that nobody can reach.
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    cpSync(dirname(DOGEAR), join(it.box.folder, 'dist'), { recursive: true });
    // A Node with shared libraries of its own runs only where it is installed.
    const node =
      spawnSync(process.execPath, ['--version'], user).status === 0 ? process.execPath : join(it.box.folder, 'node');
    if (node !== process.execPath) cpSync(process.execPath, node);
    chmodSync(dirname(it.box.folder), 0o755);
    spawnSync('chmod', ['-R', 'a+rX,a-w', it.box.folder]);
    const run = (args, input = '') =>
      spawnSync(node, [join(it.box.folder, 'dist/dogear.cjs'), ...args], {
        cwd: it.box.project,
        env: it.box.env,
        encoding: 'utf8',
        input,
        ...user,
      });
    const [hook, status, pin] = [
      run(['hook', 'claude'], JSON.stringify(it.payload(AFTER))),
      run(['status']),
      run(['pin', 'More.']),
    ];
    spawnSync('chmod', ['-R', 'u+w', it.box.folder]);
    expect(hook).toMatchObject({ status: 0, stdout: expect.stringMatching(/Use cents\..*4be91c2.*Cannot write/) });
    expect(status).toMatchObject({ status: 0, stdout: expect.stringContaining('cannot be written') });
    expect(pin).toMatchObject({ status: 1, stderr: expect.stringContaining('Cannot write') });
  });
});

test('sixteen processes on one project all succeed', async () => {
  const first = used();
  const scenes = [first, ...[1, 2, 3].map(() => scene({ box: first.box }))];
  const runs = scenes.flatMap((it) => {
    it.session.prompt(`Work on ${it.key}.`);
    it.save();
    const hook = (fields) => it.box.start(['hook', 'claude'], { input: JSON.stringify(it.payload(fields)) });
    return [
      hook(AFTER),
      hook({ hook_event_name: 'PreCompact' }),
      hook({ hook_event_name: 'PreCompact' }),
      it.box.start(['task', 'add', it.key]),
    ];
  });
  const results = await Promise.all(runs);
  expect(results.map(({ status }) => status)).toEqual(Array(16).fill(0));
  for (const [index, it] of scenes.entries()) {
    expect(results[index * 4].stdout).toContain(`> Work on ${it.key}.`);
    expect(it.box.json(['status', '--session', it.session.sessionId])).toMatchObject({ lastError: null, problems: [] });
  }
  expect(first.box.json(['task'])).toHaveLength(4);
});

describe('retention', () => {
  function aged(box, days) {
    const it = used(box);
    const then = new Date(Date.now() - days * 86_400_000);
    for (const path of it.box.storedFiles())
      if (path.includes(it.key) || readFileSync(path, 'utf8').includes(it.key)) utimesSync(path, then, then);
    return it;
  }
  const holds = (it) => Object.values(contents(it.box)).join('').includes(`Spec of ${it.key}`);

  test('an old session goes with its snapshots, and pins stay', () => {
    const old = aged(undefined, 31);
    const recent = aged(old.box, 29);
    const current = used(old.box);
    expect([old, recent, current].map(holds)).toEqual([false, true, true]);
    expect(old.box.json(['pin'])).toHaveLength(1);
  });

  test('over the size limit the oldest go, and never what is in use', () => {
    const old = aged(undefined, 3);
    old.box.write(join(old.box.home, '.config/dogear/config.json'), { retention: { megabytes: 1 } });
    old.box.write('PLAN.md', 'x\n'.repeat(400_000));
    const current = used(old.box);
    expect([old, current].map(holds)).toEqual([false, true]);
  });
});

test('a planted secret of any known shape appears in no output and no stored file', () => {
  const it = scene();
  const all = PLANTED_SECRETS.map(({ text }) => text).join('\n\n');
  it.put('PLAN.md', `- [ ] Rotate the keys\n${all.replace(/^/gm, '  ')}\n`);
  it.start();
  it.session
    .prompt('Rotate the keys.')
    .read('PLAN.md', it.box.read('PLAN.md'))
    .read('SPEC.md', it.put('SPEC.md', 'Keys.\n'));
  it.box.write('SPEC.md', all);
  for (const { text } of PLANTED_SECRETS) {
    it.session
      .prompt(`${'planted '.repeat(24)}${text}`)
      .todos({ [`planted ${text}`]: 'pending' })
      .subagent(`planted ${text}`, `planted ${text}`);
    it.session
      .bash('npm test', `Error: planted ${text}`, 1)
      .bash(`echo planted\n${text}`)
      .background(`echo planted\n${text}`)
      .reply(`planted ${text}`);
  }
  const outputs = [
    it.compact(),
    ...PLANTED_SECRETS.slice(0, 3).map(({ text }) => it.box.run(['pin', `planted ${text}`]).stdout),
  ];
  for (const args of [
    ['status'],
    ['brief', '--budget', '9500'],
    ['log'],
    ['log', 'planted', '--limit', '9999'],
    ['sessions'],
    ['plan', 'PLAN.md'],
    ['diff'],
    ['pin'],
    ['report'],
  ]) {
    outputs.push(it.box.run(args).stdout, it.box.run([...args, '--json']).stdout);
  }
  const everything = [...outputs, ...Object.values(contents(it.box))].join('\n');
  expect(everything).toContain('[redacted]');
  expect(
    PLANTED_SECRETS.filter(({ secret }) => everything.includes(secret.slice(0, 24))).map(({ name }) => name),
  ).toEqual([]);
});

import { createHash } from 'node:crypto';
import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

function setUp() {
  const box = sandbox();
  box.env.CODEX_HOME = join(box.folder, 'codex');
  const path = box.write(join(box.env.CODEX_HOME, 'hooks.json'), {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'theirs' }] }] },
  });
  const { stdout } = box.run(['init', '--host', 'codex']);
  const hooks = JSON.parse(box.read(path)).hooks;
  const approvals = Object.entries(hooks).map(([event, groups]) => {
    const { command, timeout } = groups.at(-1).hooks[0];
    const event_name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const identity = JSON.stringify({ event_name, hooks: [{ async: false, command, timeout, type: 'command' }] });
    const hash = createHash('sha256').update(identity).digest('hex');
    return `[hooks.state.'${path}:${event_name}:${groups.length - 1}:0']\ntrusted_hash = "sha256:${hash}"\n`;
  });
  function doctorWith(config) {
    box.write(join(box.env.CODEX_HOME, 'config.toml'), config);
    return box.run(['doctor']).stdout;
  }
  return { box, stdout, hooks, approved: approvals.join('\n'), doctorWith };
}

test('init puts our hooks last, in CODEX_HOME, and tells of the approval step', () => {
  const { stdout, hooks } = setUp();
  expect(hooks.SessionStart.map((group) => group.hooks[0].command)).toEqual([
    'theirs',
    expect.stringMatching(/hook codex$/),
  ]);
  expect(stdout).toContain('Hooks need review');
});

test('doctor tells installed from approved from seen running', () => {
  const { box, approved, doctorWith } = setUp();
  expect(doctorWith('')).toContain('installed, but not approved');
  expect(doctorWith(approved)).toMatch(/hooks approved in Codex.*not yet seen running/s);
  box.hook('codex', { hook_event_name: 'SessionStart', source: 'startup', session_id: 'a', cwd: box.project });
  expect(doctorWith(approved)).toContain('last seen running');
});

test('doctor names an approval that no longer holds', () => {
  const { approved, doctorWith } = setUp();
  expect(doctorWith(approved.replace('sha256:', 'sha256:0'))).toContain('since they were approved');
  expect(doctorWith(`${approved}enabled = false\n`)).toContain('turned off in Codex');
  expect(doctorWith(`${approved}[features]\nhooks = false\n`)).toContain('turns every hook off');
});

test('doctor sees hooks turned off in any spelling of TOML', () => {
  const { approved, doctorWith } = setUp();
  for (const off of ['features.hooks = false', 'features = { hooks = false }', '[ features ]\nhooks = false'])
    expect(doctorWith(`${off}\n${approved}`)).toContain('turns every hook off');
  const quoted = 'instructions = """\n[features]\nhooks = false\n"""';
  expect(doctorWith(`${quoted}\n${approved}`)).toContain('hooks approved in Codex');
});

test('doctor names the line of a config.toml that does not parse, and quotes nothing', () => {
  const { approved, doctorWith } = setUp();
  const said = doctorWith(`model = "a"\ntoken = hunter2\n${approved}`);
  expect(said).toMatch(/not valid TOML at line 2/);
  expect(said).not.toMatch(/hunter2|approved in Codex/);
});

test("in a linked work tree, a project's hooks go into the main one", () => {
  const box = sandbox({ git: true });
  const cwd = join(box.home, 'fix');
  box.git('commit', '--allow-empty', '--message', 'Start');
  box.git('worktree', 'add', cwd);
  box.run(['init', '--host', 'codex', '--project'], { cwd });
  expect(box.read('.codex/hooks.json')).toContain('hook codex');
  expect(box.run(['doctor'], { cwd }).stdout).toContain(`hooks installed in ${join(box.project, '.codex/hooks.json')}`);

  rmdirSync(join(cwd, '.codex'));
  expect(box.run(['doctor'], { cwd }).stdout).toContain('only if this work tree has the folder');
});

import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { instructionDiagnostics } from '../../src/setup/health/instructions.ts';
import { HAS_SH, HAS_SYMLINKS } from '../support/platform.ts';
import { setupBox } from './support.ts';

function attached() {
  const box = setupBox();
  box.init();
  return box;
}

function examine(box) {
  // Only a stand-in client can be on this PATH.
  const { status, stdout } = box.run(['doctor', '--json'], { env: { PATH: join(box.project, 'bin') } });
  const { findings } = JSON.parse(stdout);
  const at = (wanted) => findings.filter(({ level }) => level === wanted).map(({ message }) => message);
  return { status, ok: at('ok'), warnings: at('warning'), problems: at('problem') };
}

function fakeClient(box, version) {
  box.writeProgram('bin/claude', `${version} (Claude Code)`);
}

function editSettings(box, edit) {
  const settings = JSON.parse(box.read(box.settings));
  edit(settings);
  box.write(box.settings, settings);
}

test('tells installed from seen running, and changes nothing', () => {
  const box = attached();
  fakeClient(box, '1.0.100');
  const before = box.everything();
  expect(examine(box)).toEqual({
    status: 0,
    ok: [`hooks installed in ${box.settings}`, expect.stringContaining('answers a test call'), 'version 1.0.100'],
    warnings: ['installed, but not yet seen running'],
    problems: [],
  });
  expect(box.everything()).toEqual(before);

  box.hook('claude', { hook_event_name: 'SessionStart', source: 'startup', session_id: 's1', cwd: box.project });
  expect(examine(box)).toMatchObject({
    warnings: [],
    ok: expect.arrayContaining([expect.stringContaining('last seen')]),
  });
});

test.each([
  ['no hooks', (box) => box.run(['uninstall']), 'not attached'],
  ['a missing launcher', (box) => rmSync(box.launcher), 'fails a test call'],
  ['a missing hook', (box) => editSettings(box, ({ hooks }) => delete hooks.SessionStart), 'incomplete'],
  ['hooks turned off', (box) => box.write('.claude/settings.json', { disableAllHooks: true }), 'disableAllHooks'],
  ['comments', (box) => box.write(box.settings, `// mine\n${box.read(box.settings)}`), 'has comments'],
  ['broken settings', (box) => box.write('.claude/settings.local.json', '{,}'), 'settings.local.json, line 1'],
  ['an old client', (box) => fakeClient(box, '1.0.9'), '1.0.9 is too old'],
  ['a wrong configuration', (box) => box.write('.dogear.json', { budget: 1 }), 'budget'],
  ['a newer store', (box) => box.write(join(box.store, 'format.json'), { version: 99 }), 'newer dogear'],
])('fails for %s', (_name, damage, cause) => {
  const box = attached();
  damage(box);
  const { status, problems } = examine(box);
  expect(status).toBe(1);
  expect(problems).toContainEqual(expect.stringContaining(cause));
});

test.each(['opencode', 'pi'])('the file for %s is current with both guards and `finish`', (host) => {
  const box = setupBox();
  box.write(join(box.home, '.config/dogear/config.json'), { finish: [{ report: true }] });
  box.run(['init', '--host', host]);
  box.run(['guard', 'on']);
  expect(examine(box).ok).toContainEqual(expect.stringContaining('with guard, with finish'));
});

test('a setting that a more specific file overrides is no problem', () => {
  const box = attached();
  editSettings(box, (settings) => Object.assign(settings, { disableAllHooks: true }));
  box.write('.claude/settings.local.json', { disableAllHooks: false });
  expect(examine(box).problems).toEqual([]);
});

test.runIf(HAS_SH)("does not run a command from a project's settings", () => {
  const box = attached();
  chmodSync(box.write('tools/bin/dogear', '#!/bin/sh\n: >ran'), 0o755);
  box.write('.claude/settings.local.json', {
    hooks: { PreCompact: [{ hooks: [{ command: 'tools/bin/dogear hook claude' }] }] },
  });
  expect(examine(box).problems).toEqual([expect.stringContaining('incomplete')]);
  expect(existsSync(join(box.project, 'ran'))).toBe(false);
});

test.runIf(HAS_SYMLINKS)('points once to a written rule and to a long instruction file', () => {
  const box = attached();
  symlinkSync(
    box.write('CLAUDE.md', '# Shop\n\nAfter compaction, reread PLAN.md.\n'),
    join(box.project, 'CLAUDE.local.md'),
  );
  box.write(join(box.home, '.claude/CLAUDE.md'), 'é'.repeat(20_001));
  const { status, warnings } = examine(box);
  expect(status).toBe(0);
  expect(warnings.slice(1)).toEqual([expect.stringContaining('CLAUDE.md:3 asks'), expect.stringContaining('20,000')]);
});

test.each([
  ['When the context has been compacted, re-read docs/spec.md.', [1]],
  ['Save your progress before `/compact`.', [1]],
  ['## Post-compaction\r\n- Read PLAN.md\r\n- Be brief\r\n## Style\r\n- Read the guide', [2]],
  ['**After every context reset:**\n1. Check git status', [2]],
  ['After log compaction, read the segment index again.', []],
  ['Keep functions compact and easy to read.', []],
  ['é'.repeat(20_000), []],
])('finds the lines that ask for a reread: case %#', (text, lines) => {
  const diagnostics = instructionDiagnostics(setupBox().write('rules.md', text));
  expect(diagnostics.map(({ message }) => Number(/:(\d+) asks/.exec(message)?.[1]))).toEqual(lines);
});

test.each([
  ['.claude/settings.json', (enabled) => ({ enabledPlugins: { 'other@dogear': true, 'dogear@tools': enabled } })],
  ['.codex/config.toml', (enabled) => `[plugins."other@dogear"]\n\n[plugins."dogear@tools"]\nenabled = ${enabled}\n`],
])('counts the plugin as attached while %s has it turned on', (name, settings) => {
  const box = setupBox();
  const path = box.write(join(box.home, name), settings(true));
  expect(examine(box)).toEqual({
    status: 0,
    ok: [`plugin enabled in ${path}`],
    warnings: ['installed, but not yet seen running'],
    problems: [],
  });
  box.write(path, settings(false));
  expect(examine(box).problems).toEqual(['not attached to any agent in this project']);
});

test("a project's settings can turn the user's plugin off", () => {
  const box = setupBox();
  box.write(box.settings, { enabledPlugins: { 'dogear@dogear': true } });
  box.write('.claude/settings.json', { enabledPlugins: { 'dogear@dogear': false } });
  expect(examine(box).problems).toEqual(['not attached to any agent in this project']);
});

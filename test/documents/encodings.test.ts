import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

const PLAN = '# Plan\n- [ ] Prüfe die Größe\n';

describe.each([
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le')],
])('in %s', (_name, encode) => {
  test('a plan is refused by name', () => {
    const box = sandbox();
    box.write('PLAN.md', encode(PLAN));
    for (const args of [['plan', 'PLAN.md'], ['plan'], ['pin', '--project', 'PLAN.md']])
      expect(box.run(args).stderr).toContain('PLAN.md is not UTF-8');
  });

  test("the brief says so of the session's plan and of a pinned file", () => {
    const it = scene();
    it.put('rules.txt', 'Größe');
    it.box.run(['pin', '--project', 'rules.txt']);
    it.put('rules.txt', encode('Größe'));
    expect(it.start().notice).toContain('rules.txt is not UTF-8');
    it.put('PLAN.md', encode(PLAN));
    it.session.prompt('Follow PLAN.md').read('PLAN.md', '# Plan');
    const brief = it.compact();
    expect(brief).toContain('PLAN.md is not UTF-8');
    expect(brief).toContain('rules.txt is not UTF-8');
    expect(brief).not.toContain('\ufffd');
  });

  test('diff neither garbles a document that was saved again nor calls it gone', () => {
    const it = scene();
    it.session.prompt('Read the notes').read('notes.md', it.put('notes.md', 'Größe\n'));
    it.compact();
    it.box.write('notes.md', encode('Größe\n'));
    expect(it.box.run(['diff', 'notes.md']).stdout).toMatch(/^notes.md is not UTF-8/);
  });

  test('a .gitignore is named', () => {
    const it = scene();
    it.put('.gitignore', encode('# Entwürfe\nplans/\n'));
    it.put('docs/plans/a.md', PLAN);
    expect(it.start().notice).toContain('.gitignore is not UTF-8');
  });

  test('the user hears that the guards of a configuration are off', () => {
    const box = sandbox();
    box.write('.dogear.json', encode('{"guards":{"rules":[{"name":"ls","reason":"Zu groß","commands":["ls"]}]}}'));
    const [cwd, input] = [box.project, { command: 'ls' }];
    const replies = [
      box.hook('claude', { hook_event_name: 'PreToolUse', session_id: 's', cwd, tool_name: 'Bash', tool_input: input }),
      box.hook('copilot', { sessionId: 's', cwd, toolName: 'bash', toolArgs: input }),
    ];
    for (const { stdout } of replies)
      expect(stdout).toContain('not UTF-8 text, so none of its settings or guards apply');
  });
});

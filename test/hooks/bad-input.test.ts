import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { Deadline } from '../../src/runtime/deadline.ts';
import { slashed } from '../support/platform.ts';
import { DOGEAR, sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

function running(it) {
  it.session.prompt('Add refunds.');
  it.save();
  const child = spawn(process.execPath, [DOGEAR, 'hook', 'claude'], { env: it.box.env });
  return [child, JSON.stringify(it.payload({ hook_event_name: 'SessionStart', source: 'compact' }))];
}

test.each([
  ['', 'was empty'],
  ['{"cut', 'was not a JSON object'],
  ['[]', 'was not a JSON object'],
])('input %j is silent, exits with 0 and shows in status', (input, cause) => {
  const box = sandbox();
  expect(box.run(['hook', 'claude'], { input })).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(box.json(['status']).lastError.message).toContain(cause);
});

test.each([[['hook', 'nobody']], [['hook', 'claude', '--unknown']], [['hook']], [['hook', '--unknown']]])(
  '%j exits with 0',
  (args) => {
    expect(sandbox().run(args, { input: '{}' }).status).toBe(0);
  },
);

test('the hook goes on as soon as the JSON is whole, though the pipe stays open', async () => {
  const [child, payload] = running(scene());
  child.stdin.write(`\ufeff${payload.slice(0, 30)}`, () => child.stdin.write(payload.slice(30)));
  const [[output], [status]] = await Promise.all([once(child.stdout, 'data'), once(child, 'exit')]);
  expect([status, String(output)]).toEqual([0, expect.stringContaining('Add refunds.')]);
});

test('it gives up on a pipe that falls silent', async () => {
  const it = scene();
  const [child] = running(it);
  child.stdin.write('{"session_id":');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(it.box.json(['status']).lastError.message).toContain('was not a JSON object');
});

test('a closed stdout is recorded, and no reason to fail', async () => {
  const it = scene();
  const [child, payload] = running(it);
  child.stdout.destroy();
  child.stdin.end(payload);
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(it.box.json(['status']).lastError.message).toContain('did not take the reply');
});

test('a mistake in the configuration is reported, and the brief still comes', () => {
  const it = scene();
  it.box.write('.dogear.json', { budgett: 2000 });
  it.session.prompt('Add refunds.');
  it.save();
  const { context, notice } = it.start('compact');
  expect(context).toContain('Add refunds.');
  expect(notice).toMatch(/\.dogear\.json.*budgett/);
});

test('a session id cannot lead out of the store', () => {
  const it = scene();
  it.hook({ hook_event_name: 'SessionStart', source: 'startup', session_id: '../../../escape' });
  expect(
    it.box
      .storedFiles()
      .filter((path) => path.includes('session.json'))
      .map(slashed),
  ).toEqual([expect.stringMatching(/sessions\/claude-[0-9a-f]+\/session\.json$/)]);
});

test('the deadline stops a pattern that would never end', () => {
  const deadline = new Deadline(50);
  expect(() => deadline.run('Redaction', () => /^(a+)+$/.test(`${'a'.repeat(64)}b`))).toThrow(
    'Redaction ran out of time.',
  );
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

// It does nothing but write, so that every kill lands in or between writes.
const WRITER = (store) => `
  import { writeSync } from 'node:fs';
  import { Store } from ${JSON.stringify(store)};
  const [projectId, id] = process.argv.slice(2);
  const write = (id, text) => new Store(process.env.DOGEAR_HOME, Date).project(projectId).writeNote({ kind: 'task', id, at: 1, by: 'user', text, status: 'open', changedAt: 1 });
  write(id, 'Acknowledged');
  writeSync(1, 'saved');
  for (let round = 0; ; round++) write('f', String(round % 10).repeat(200_000));
`;

test('200 kills in the middle of writing lose nothing that was acknowledged, and tear no file', async () => {
  const box = sandbox();
  const input = box.write('../writer.ts', WRITER(join(import.meta.dirname, '../../src/store/store.ts')));
  const file = join(box.folder, 'writer.cjs');
  await build({ input, platform: 'node', output: { file, format: 'cjs' } });
  box.run(['task', 'add', 'First']);
  const notes = join(
    box.storedFiles().find((path) => path.includes('notes')),
    '..',
  );
  const projectId = basename(dirname(notes));
  box.write(join(notes, 'f.json'), {
    kind: 'task',
    id: 'f',
    at: 1,
    by: 'user',
    text: '0'.repeat(200_000),
    status: 'open',
    changedAt: 1,
  });

  const delays = [...fc.sample(fc.nat(6), 200).entries()];
  const killAll = async () => {
    for (let next = delays.pop(); next; next = delays.pop()) {
      const child = spawn(process.execPath, [file, projectId, `a${next[0]}`], { env: box.env });
      await once(child.stdout, 'data');
      await sleep(next[1]);
      child.kill('SIGKILL');
      await once(child, 'exit');
      expect(new Set(JSON.parse(readFileSync(join(notes, 'f.json'), 'utf8')).text).size).toBe(1);
    }
  };
  await Promise.all([killAll(), killAll()]);
  const { stdout, stderr } = box.run(['task']);
  expect([stdout.match(/Acknowledged/g).length, stderr]).toEqual([200, '']);
}, 300_000);

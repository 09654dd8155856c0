import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import module from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

const hasCache = 'enableCompileCache' in module && process.platform === 'linux';

function cacheOf(box) {
  return join(box.home, '.cache', 'dogear');
}

test.runIf(hasCache)('compiled code is kept in a folder that only the user can open', () => {
  const box = sandbox();
  expect(box.run(['--version']).status).toBe(0);
  expect(statSync(cacheOf(box)).mode & 0o777).toBe(0o700);
  expect(readdirSync(cacheOf(box), { recursive: true }).length).toBeGreaterThan(1);
});

test.runIf(hasCache)('a cache folder that others can write to is not used', () => {
  const box = sandbox();
  mkdirSync(cacheOf(box), { recursive: true });
  chmodSync(cacheOf(box), 0o777);
  expect(box.run(['--version']).status).toBe(0);
  expect(readdirSync(cacheOf(box))).toEqual([]);
});

test.runIf(hasCache)('a damaged cache, or one that cannot be made, changes nothing', () => {
  const box = sandbox();
  const { stdout } = box.run(['--version']);
  for (const entry of readdirSync(cacheOf(box), { recursive: true, withFileTypes: true }))
    if (entry.isFile()) box.write(join(entry.parentPath, entry.name), Buffer.alloc(4096));
  expect(box.run(['--version'])).toMatchObject({ status: 0, stdout });
  const env = { XDG_CACHE_HOME: box.write('a-file', '') };
  expect(box.run(['--version'], { env })).toMatchObject({ status: 0, stdout, stderr: '' });
});

test.skipIf('enableCompileCache' in module)('a Node without the cache leaves no folder for it', () => {
  const box = sandbox();
  expect(box.run(['--version']).status).toBe(0);
  expect(existsSync(join(box.home, '.cache'))).toBe(false);
});

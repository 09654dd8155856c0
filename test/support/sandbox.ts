import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { throwawayEnv, throwawayFolder } from '../../scripts/throwaway-env.mjs';
import { WINDOWS } from './platform.ts';

export const DOGEAR = resolve('dist/dogear.cjs');

/** A throwaway home, store and project, and the built dogear to run in them. */
export function sandbox({ user = 'home', name = 'shop', git = false } = {}) {
  const folder = throwawayFolder('box-');
  const [home, store] = [join(folder, user), join(folder, 'store')];
  const project = join(home, name);
  mkdirSync(project, { recursive: true });
  const env = { ...throwawayEnv(home), DOGEAR_HOME: store };
  // So a test finds the user's configuration and cache in the same place as on Linux.
  if (WINDOWS) Object.assign(env, { APPDATA: join(home, '.config'), LOCALAPPDATA: join(home, '.cache') });
  const optionsOf = (options) => ({ cwd: project, encoding: 'utf8', ...options, env: { ...env, ...options?.env } });

  const box = {
    folder,
    home,
    store,
    project,
    env,
    launcher: join(store, 'bin', WINDOWS ? 'dogear.cmd' : 'dogear'),
    /** `path` is absolute or relative to the project. Returns the absolute path. */
    write(path, content) {
      const file = resolve(project, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
      return file;
    },
    /** Writes a program that prints one line, such as a client's version. */
    writeProgram(path, line) {
      if (WINDOWS) box.write(`${path}.cmd`, `@echo ${line}`);
      else chmodSync(box.write(path, `#!/bin/sh\necho "${line}"`), 0o755);
    },
    read: (path) => readFileSync(resolve(project, path), 'utf8'),
    git: (...args) =>
      execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], {
        ...optionsOf(),
        stdio: 'pipe',
      }).trim(),
    run: (args, options) => spawnSync(process.execPath, [DOGEAR, ...args], optionsOf(options)),
    /** Like `run`, but several can be under way at once. */
    start: (args, { input = '', ...options } = {}) =>
      new Promise((done) => {
        const child = execFile(process.execPath, [DOGEAR, ...args], optionsOf(options), (error, stdout, stderr) =>
          done({ status: error?.code ?? 0, stdout, stderr }),
        );
        child.stdin.end(input);
      }),
    json(args, options) {
      const { status, stdout, stderr } = box.run([...args, '--json'], options);
      if (status !== 0) throw new Error(`dogear ${args.join(' ')} exited with ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
    hook: (host, payload, options) => box.run(['hook', host], { input: JSON.stringify(payload), ...options }),
    storedFiles: () =>
      readdirSync(store, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name)),
  };
  if (git) box.git('init', '--quiet', '--initial-branch=main');
  return box;
}

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WINDOWS } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

export function setupBox(options) {
  const box = sandbox(options);
  const settings = join(box.home, '.claude/settings.json');
  return {
    ...box,
    settings,
    init: (...args) => box.run(['init', '--host', 'claude', ...args]),
    hooks: (path = settings) => JSON.parse(box.read(path)).hooks,
    /** Runs a shell line as a host with nothing on its PATH would. */
    shell: (line, env = {}, payload: object = { dogear_probe: true }) =>
      spawnSync(line, {
        shell: true,
        env: { ...(WINDOWS && box.env), PATH: '/nowhere', ...env },
        input: JSON.stringify(payload),
        encoding: 'utf8',
      }),
    /** Every file and folder in the sandbox, with its content. */
    everything: () =>
      readdirSync(box.folder, { recursive: true, withFileTypes: true })
        // Any run may fill Node's compile cache.
        .filter(
          ({ parentPath, name }) =>
            !['.cache', 'Library'].some((cache) => join(parentPath, name).startsWith(join(box.home, cache))),
        )
        .map((entry) => {
          const path = join(entry.parentPath, entry.name);
          return [path, entry.isFile() && readFileSync(path, 'latin1')];
        }),
  };
}

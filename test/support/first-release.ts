import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { projectAt } from '../../src/disk/project.ts';
import { hashOf } from '../../src/text/hash.ts';
import { DOGEAR } from './sandbox.ts';

const FROZEN = 'state/v1-installed';

export const FIRST_HOSTS = ['claude', 'codex', 'opencode', 'copilot', 'gemini'];
export const STORED_NOTES = ['Store amounts as integer cents.', 'Update the refund guide'];

/** Leaves a sandbox as release 0.1.0 set it up, with today's build in that release's place. */
export function installFirstRelease(box): void {
  const relocated = (text) =>
    text
      .replaceAll(hashOf('/home/dev/shop'), projectAt(box.project).id)
      .replaceAll('/home/dev/store', box.store)
      .replace('/usr/bin/node', `'${process.execPath}'`)
      .replace('/usr/lib/node_modules/dogear/dist/dogear.cjs', `'${DOGEAR}'`)
      .replace(/"(at|changedAt)":\d+/g, `"$1":${Date.now() - 3_600_000}`);
  for (const name of readdirSync(FROZEN, { recursive: true, encoding: 'utf8' })) {
    const path = join(FROZEN, name);
    if (statSync(path).isFile()) box.write(join(box.folder, relocated(name)), relocated(readFileSync(path, 'utf8')));
  }
  chmodSync(join(box.store, 'bin/dogear'), 0o700);
}

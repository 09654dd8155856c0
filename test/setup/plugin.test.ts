import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/list.ts';

const read = (path) => JSON.parse(readFileSync(join(import.meta.dirname, '../..', path), 'utf8'));

test.each(['claude', 'codex'])(
  "the %s plugin has the package's version and the hooks that init writes",
  async (name) => {
    const manifest = read(`.${name}-plugin/plugin.json`);
    expect(manifest.version).toBe(read('package.json').version);
    const { format } = await HOSTS.find((host) => host.name === name).setup();
    const command = expect.stringMatching(`/dist/dogear.cjs" hook ${name}$`);
    const wanted = format.hooks
      .filter(({ feature }) => !feature)
      .map(({ event, matcher, options }) => [event, [{ matcher, hooks: [{ type: 'command', command, ...options }] }]]);
    expect(read(manifest.hooks).hooks).toEqual(Object.fromEntries(wanted));
  },
);

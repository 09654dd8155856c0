import { join, parse, resolve } from 'node:path';
import { build } from 'rolldown';

/** Node 20 cannot run TypeScript. Gives the path of one file that it can run in place of `entry`. */
export async function bundled(entry) {
  const { dir, name } = parse(entry);
  const file = resolve(join('dist-bench', dir, `${name}.mjs`));
  await build({
    input: entry,
    platform: 'node',
    // The text of a host's plugin is for `init` alone, which is run from dist.
    plugins: [{ name: 'no-plugins', load: (id) => (id.endsWith('?bundle') ? "export default '';" : undefined) }],
    output: { file, codeSplitting: false },
  });
  return file;
}

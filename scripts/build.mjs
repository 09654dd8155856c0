import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { writeBytecode } from './bytecode.mjs';
import { noticesFor } from './notices.mjs';

rmSync('dist', { recursive: true, force: true });

const embedded = [];

// `import text from './module.ts?bundle'` gives that module and its imports as one text, for a host to load.
const bundleAsText = {
  name: 'bundle-as-text',
  async load(id) {
    if (!id.endsWith('?bundle')) return undefined;
    const { output } = await build({ input: id.replace('?bundle', ''), platform: 'node', write: false });
    embedded.push(...output);
    return { code: output[0].code, moduleType: 'text' };
  },
};

// CommonJS starts faster than ES modules, and each `await import()` in the source becomes a chunk
// that is read only on the path that needs it.
const { output } = await build({
  input: { main: 'src/main.ts' },
  platform: 'node',
  plugins: [bundleAsText],
  // gray-matter can evaluate front matter, but src/documents/front-matter.ts only ever hands it YAML.
  checks: { eval: false },
  // The CommonJS build of jsonc-parser requires its own files by a name that no bundler can follow.
  resolve: { mainFields: ['module', 'main'] },
  output: {
    dir: 'dist',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    dynamicImportInCjs: false,
    exports: 'named',
    // What src/entry.ts calls.
    postBanner: '(function (exports, require) {',
    postFooter: '})',
    // Every hook loads the names that chunks export to each other.
    minifyInternalExports: true,
    // Each file costs about half a millisecond to load, so the small modules that every hook needs share one.
    codeSplitting: {
      groups: [
        {
          name: 'base',
          test: /src[\\/](?:store[\\/](?:home|due|layout|hash|said|if-present)|hooks[\\/](?:run|known-answer|before-tool)|hosts[\\/]shared[\\/]\w+[\\/](?:head|records|tool-requests|snake-case))\.ts$/,
        },
      ],
    },
    comments: false,
    // Names stay, so that a stack trace can be read.
    minify: { mangle: false },
  },
});
writeBytecode('dist');

await build({
  input: 'src/entry.ts',
  platform: 'node',
  output: { file: 'dist/dogear.cjs', format: 'cjs', banner: '#!/usr/bin/env node' },
});
chmodSync('dist/dogear.cjs', 0o755);
writeFileSync('dist/NOTICES.txt', noticesFor([...output, ...embedded]));

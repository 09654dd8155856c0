import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'rolldown';
import { withEagerFunctions } from './eager-functions.mjs';
import { noticesFor } from './notices.mjs';

/**
 * The three tiers in which a hook loads dogear. Each is one file of the bundle: its entry with all that it imports, less
 * what an earlier tier holds. Beside them, only the commands, the hosts' parts and heavy libraries load on demand.
 */
const TIERS = {
  gate: 'src/hooks/run.ts',
  start: 'src/hooks/start-tier.ts',
  full: 'src/hooks/full-tier.ts',
};

const CONFIG_READER = 'src/config/read-files.ts';

const reached = new Map();

function isImportedBy(entry, id, context) {
  if (!reached.has(entry)) {
    const ids = new Set([resolve(entry)]);
    for (const next of ids) for (const imported of context.getModuleInfo(next)?.importedIds ?? []) ids.add(imported);
    reached.set(entry, ids);
  }
  return reached.get(entry).has(id);
}

function chunkOf(id, context) {
  // main.ts turns the compile cache on, so it must not wait for a tier.
  if (isImportedBy('src/main.ts', id, context)) return null;
  const tier = Object.keys(TIERS).find((name) => isImportedBy(TIERS[name], id, context));
  // The gate reads a configuration file if there is one, which must not load a later tier.
  return tier && tier !== 'gate' && isImportedBy(CONFIG_READER, id, context) ? 'validation' : tier;
}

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

// The package's version would not do: a linked clone changes with every pull, and keeps its version.
const stampBuild = {
  name: 'stamp-build',
  load(id) {
    if (resolve(id) !== resolve('src/runtime/build-id.ts')) return undefined;
    const sources = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'));
    const hash = createHash('sha256');
    for (const file of ['package.json', ...sources.sort().map((name) => join('src', name))])
      hash.update(readFileSync(file));
    return `export const BUILD_ID = '${hash.digest('hex').slice(0, 20)}';`;
  },
};

// A hook calls much of these files. Without a compile cache, compiling the rest is waste, so the gate and the commands
// stay as they are.
const EAGER_CHUNKS = ['start', 'full', 'transcripts'];

const compileEagerly = {
  name: 'compile-eagerly',
  generateBundle(_options, bundle) {
    for (const chunk of Object.values(bundle))
      if (EAGER_CHUNKS.includes(chunk.name)) chunk.code = withEagerFunctions(chunk.code);
  },
};

rmSync('dist', { recursive: true, force: true });

const { output } = await build({
  input: { dogear: 'src/main.ts' },
  platform: 'node',
  preserveEntrySignatures: false,
  plugins: [bundleAsText, stampBuild, compileEagerly],
  // gray-matter can evaluate front matter, but src/documents/front-matter.ts only ever hands it YAML.
  checks: { eval: false },
  // The CommonJS build of jsonc-parser requires its own files by a name that no bundler can follow.
  resolve: { mainFields: ['module', 'main'] },
  output: {
    dir: 'dist',
    // CommonJS starts faster than ES modules.
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    dynamicImportInCjs: false,
    exports: 'named',
    postBanner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : ''),
    minifyInternalExports: true,
    codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf, debugName: 'tiers' }] },
    comments: false,
    // Node loads a file faster if it is all ASCII. The bundler cannot escape what a `String.raw` holds.
    charset: 'ascii',
    // Functions keep their names, so that a stack trace can be read.
    minify: { mangle: { toplevel: false } },
  },
});
chmodSync('dist/dogear.cjs', 0o755);
writeFileSync('dist/NOTICES.txt', noticesFor([...output, ...embedded]));

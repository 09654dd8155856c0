// The executable. Compiling takes a third of a hook's time, and Node 20 has no compile cache, so this loads each chunk
// with the bytecode that the build left beside it. Under any other Node, V8 turns that down and compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

const chunks = new Map<string, { exports: object }>();

function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  const known = chunks.get(id);
  if (known) return known.exports;
  const chunk = { exports: {} };
  chunks.set(id, chunk);
  const filename = join(__dirname, id);
  const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
  const run = new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename, cachedData }).runInThisContext();
  run(chunk.exports, load, chunk, filename, __dirname);
  return chunk.exports;
}

load('./main.cjs');

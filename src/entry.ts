// The executable. Compiling takes a third of a hook's time, and Node 20 has no compile cache, so this loads each chunk
// with the bytecode that the build left beside it. Under any other Node, V8 turns that down and compiles as usual.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const chunks = new Map<string, object>();

function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  const known = chunks.get(id);
  if (known) return known;
  const exports = {};
  chunks.set(id, exports);
  const filename = join(__dirname, id);
  const [source, cachedData] = [readFileSync(filename, 'utf8'), readFileSync(`${filename}.cache`)];
  new Script(source, { filename, cachedData }).runInThisContext()(exports, load);
  return exports;
}

load('./main.cjs');

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** Saves the bytecode of every function in each chunk, for src/entry.ts. */
export function writeBytecode(folder) {
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.cjs'))) {
    const filename = join(folder, name);
    setFlagsFromString('--no-lazy');
    const script = new Script(readFileSync(filename, 'utf8'), { filename });
    // V8 accepts bytecode only under the flags that it was saved with.
    setFlagsFromString('--lazy');
    writeFileSync(`${filename}.cache`, script.createCachedData());
  }
}

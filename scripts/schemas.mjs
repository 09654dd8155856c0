// Writes the JSON Schemas that the valibot schemas describe. With --check, fails if a file is out of date.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import { build } from 'rolldown';

/** Module, export, output file. */
const SCHEMAS = [
  ['src/config/schema.ts', 'configSchema', 'schema/config.json'],
  ['state/schema.ts', 'storeSchema', 'state/schema.json'],
];

// Node 20 cannot import TypeScript.
async function importSource(input) {
  const { output } = await build({ input, platform: 'node', write: false });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}

for (const [module, name, file] of SCHEMAS) {
  // A `check` is code, which JSON Schema cannot express.
  const schema = toJsonSchema((await importSource(module))[name], { ignoreActions: ['check'] });
  const text = `${JSON.stringify(schema, null, 2)}\n`;
  if (!process.argv.includes('--check')) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } else if (readFileSync(file, 'utf8') !== text) {
    console.error(`${file} is out of date. Run: npm run schemas`);
    process.exitCode = 1;
  }
}

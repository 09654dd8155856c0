// Holds src/ to the layers that docs/architecture.md describes.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** These touch no file, clock, environment or process. */
const PURE = [
  'brief/',
  'progress/',
  'record/',
  'notes/relay/in-output.ts',
  'notes/relay/format.ts',
  'notes/note.ts',
  'record/events.ts',
  'conclusions/',
  'shell/',
  'secrets/',
  'text/',
];

/** A file may import only from its own layer and from later ones. A single file counts apart from its folder. */
const LAYERS = [
  'main.ts',
  'commands/',
  'terminal/',
  'hooks/',
  'setup/',
  'status/',
  'log/',
  'report/',
  'audit/',
  'guards/',
  'handoff/',
  'reset/',
  'user-commands/',
  'situation/',
  'notes/',
  'session/',
  'documents/',
  'hosts/',
  'context.ts',
  'config/',
  'store/',
  'disk/',
  'runtime/',
  ...PURE,
];

/** Code in these folders of a host is bundled apart, and runs inside the client. */
const RUN_BY_HOSTS = readdirSync('src/hosts').flatMap((host) => [`hosts/${host}/plugin/`, `hosts/${host}/extension/`]);

/** What only some files may hold, and which. */
const RESTRICTED = [
  ['an import from terminal/', /from '[./]+terminal\//, ['commands/']],
  ["one host's own code", /from '[./]+hosts\/(?!contract\/|shared\/|list\.ts)/, []],
  [
    "the process's folder, environment or clock, in place of the context",
    /\bprocess\.(?:cwd|env)\b|\bDate\.now\b|new Date\(\)/,
    ['main.ts', 'commands/run.ts', 'hooks/run.ts', 'runtime/clock.ts', 'disk/git/run.ts', 'terminal/', ...RUN_BY_HOSTS],
  ],
];
/** Of `node:path`, only `posix` gives the same answer on every platform. */
const IMPURE = /(?<!\{ posix \} )from 'node:(?!util')|\bprocess\.(?!getBuiltinModule\('node:crypto'\))/;

function layerOf(file) {
  return LAYERS.includes(file) ? file : LAYERS.find((layer) => file.startsWith(layer));
}

function faultsIn(file) {
  const layer = layerOf(file);
  if (!layer) return ['is in no layer. Add its folder to scripts/check-layers.mjs and docs/architecture.md'];
  const text = readFileSync(`src/${file}`, 'utf8');
  const upward = Array.from(text.matchAll(/(?:from |import\()'(\.[^']+\.ts)/g), ([, path]) =>
    posix.join(posix.dirname(file), path),
  )
    .filter((target) => LAYERS.indexOf(layerOf(target)) < LAYERS.indexOf(layer))
    .map((target) => `imports ${target}, which is in a higher layer`);
  const restricted = RESTRICTED.filter(
    ([, pattern, allowed]) => pattern.test(text) && !allowed.some((place) => file.startsWith(place)),
  );
  return [
    ...upward,
    ...restricted.map(([what]) => `uses ${what}`),
    ...(PURE.includes(layer) && IMPURE.test(text) ? ['is in a pure layer, but uses a part of Node'] : []),
  ];
}

const files = readdirSync('src', { recursive: true }).map((name) => name.replaceAll('\\', '/'));
for (const file of files.filter((name) => name.endsWith('.ts'))) {
  for (const fault of faultsIn(file)) {
    console.error(`src/${file} ${fault}.`);
    process.exitCode = 1;
  }
}

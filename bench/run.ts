// npm run bench [-- PART ...], where a part is a host's name, `commands`, `repository`, or a transcript's path.
// SIZES=1,20 picks the transcripts' sizes in megabytes.
import { cpus } from 'node:os';
import { commands, givenTranscript, largeRepository } from './commands.ts';
import { hooksOf } from './hooks.ts';
import { HOSTS } from './hosts.ts';

const sizes = (process.env.SIZES ?? '1,20,500').split(',').map(Number);
const given = process.argv.slice(2);

console.log(
  `Node ${process.version}, ${cpus().length} x ${cpus()[0].model}. Medians of whole processes, as a ratio to \`node -e 0\`.`,
);
for (const part of given.length ? given : [...Object.keys(HOSTS), 'commands', 'repository']) {
  if (part in HOSTS) hooksOf(part, sizes);
  else if (part === 'commands') for (const stored of [0, 500]) commands(stored);
  else if (part === 'repository') largeRepository();
  else givenTranscript(part);
}

// npm run bench [-- PART ...] runs everything with the `node` on the PATH. A part is one of:
//   a host's name, `commands`, `repository` or `project`   together, these are the default
//   `quick`    for every host, only startup, the hook after a compaction and a guarded call
//   a file     a Claude Code transcript
//   a folder   of Claude Code transcripts, which are joined into one session
// SIZES=1,20 picks the generated transcripts' sizes in megabytes.
import { statSync } from 'node:fs';
import { cpus } from 'node:os';
import { commands, givenTranscript, joinedTranscripts, largeRepository } from './commands.ts';
import { hooksOf, mainHooksOf } from './hooks.ts';
import { HOSTS } from './hosts.ts';
import { HAS_COMPILE_CACHE } from './measure.ts';
import { largeProject } from './project.ts';

const sizes = process.env.SIZES?.split(',').map(Number);
const given = process.argv.slice(2);

const cache = HAS_COMPILE_CACHE ? 'compile cache warm' : 'no compile cache';
console.log(`Node ${process.version} (${process.execPath}, ${cache}), ${cpus().length} x ${cpus()[0].model}.`);
console.log('Medians of whole processes, as a ratio to `node -e 0`.');
for (const part of given.length ? given : [...Object.keys(HOSTS), 'commands', 'repository', 'project']) {
  if (part in HOSTS) hooksOf(part, sizes ?? [1, 20, 500]);
  else if (part === 'quick') for (const host of Object.keys(HOSTS)) mainHooksOf(host, sizes ?? [1, 20]);
  else if (part === 'commands') for (const stored of [0, 500]) commands(stored);
  else if (part === 'repository') largeRepository();
  else if (part === 'project') largeProject();
  else if (statSync(part).isDirectory()) joinedTranscripts(part);
  else givenTranscript(part);
}

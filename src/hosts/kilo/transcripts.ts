import type { HostTranscripts } from '../contract/transcripts.ts';
import { reader } from '../opencode/reader.ts';
import { identify, transcripts as opencode } from '../opencode/transcripts.ts';
import { typedCommandIn } from '../opencode/typed.ts';
import { inOpencodeTerms } from './messages.ts';
import { translate } from './translate.ts';

export const transcripts: HostTranscripts = {
  ...opencode,
  // An export differs from OpenCode's only in its version.
  identify: (path) => identify(path, (version) => Number.parseInt(version, 10) >= 7),
  // The store knows every session that has a log.
  find: () => [],
  typedCommand: typedCommandIn('kilo'),
  reader: (memory) => reader(memory, 'Kilo', (records, folder) => translate(records.map(inOpencodeTerms), folder)),
};

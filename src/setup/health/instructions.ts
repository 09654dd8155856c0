// Instruction files are sent with every request, so `doctor` points out long ones and lines that dogear makes needless.
import { isNotUtf8, readTextFile } from '../../disk/text-file.ts';
import type { Diagnostic } from '../../hosts/contract/setup.ts';
import { clip } from '../../text/clip.ts';
import { oneLine } from '../../text/printable.ts';

const MAX_CHARACTERS = 20_000;

const WHEN = '(?:after|before|on|upon|when|whenever|if|following|across|post|pre)';
const FILLER =
  '(?:an?|any|each|every|the|your?|context|window|conversation|session|auto|automatic|is|are|was|gets|has|been)';
const EVENT = '(?:compact(?:ions?|ing|ed)|/compact|auto-?compact|context (?:reset|loss|compression))';
// Only filler words may come between WHEN and EVENT, so that "after log compaction" does not match.
const AT_COMPACTION = new RegExp(`\\b${WHEN}(?:[ -]${FILLER}){0,5}[ -]\`?${EVENT}\\b`, 'i');
const KEEPS_PLACE =
  /\b(?:(?:re-?)?(?:read|load|open|check|orient)|re(?:store|cover|view|sume|member)|preserve|save)\b/i;

function asksWhatDogearDoes(line: string, heading: string): boolean {
  return KEEPS_PLACE.test(line) && (AT_COMPACTION.test(line) || (line !== heading && AT_COMPACTION.test(heading)));
}

function needlessLines(path: string, text: string): Diagnostic[] {
  let heading = '';
  return text.split('\n').flatMap((line, index) => {
    if (/^#{1,6} /.test(line) || /:\W{0,4}$/.test(line)) heading = line;
    if (!asksWhatDogearDoes(line, heading)) return [];
    return {
      level: 'warning',
      message: `${path}:${index + 1} asks for what dogear does: "${clip(oneLine(line), 100)}"`,
      fix: 'The line can go. `dogear pin FILE` puts a file in every brief.',
    };
  });
}

export function instructionDiagnostics(path: string): Diagnostic[] {
  const file = readTextFile(path);
  const tooLong: Diagnostic = {
    level: 'warning',
    message: `${path} has more than ${MAX_CHARACTERS.toLocaleString('en')} characters, which every request carries`,
    fix: 'Move the details into files that the agent reads when it needs them.',
  };
  if (isNotUtf8(file)) return [{ level: 'warning', message: `${path} is not UTF-8 text`, fix: 'Save it as UTF-8.' }];
  if ('skipped' in file) return file.skipped === 'too large' ? [tooLong] : [];
  return [...([...file.text].length > MAX_CHARACTERS ? [tooLong] : []), ...needlessLines(path, file.text)];
}

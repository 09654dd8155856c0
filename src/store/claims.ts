import { statSync } from 'node:fs';
import { ifPresent } from '../disk/files.ts';
import { createOnce, namesIn, remove } from './files.ts';
import { sessionsFolder } from './layout.ts';

/** Twin hooks start together, and neither runs for longer than this. */
const CLAIM_LIFE_MS = 20_000;

/** False when a twin of this hook has already spoken for the same moment. */
export function claim(key: string, moment: string): boolean {
  for (const name of namesIn(sessionsFolder(key, 'claims'))) {
    const path = sessionsFolder(key, 'claims', name);
    const age = ifPresent(() => Date.now() - statSync(path).mtimeMs) ?? 0;
    if (Math.abs(age) > CLAIM_LIFE_MS) remove(path);
  }
  return createOnce(sessionsFolder(key, 'claims', moment));
}

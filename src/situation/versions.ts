// Whether a version that the session set is still the package's.
import { expandHome } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';
import type { ActionState } from '../record/commits.ts';
import { lastOfEach } from '../text/groups.ts';

const VERSION = /(?:^version *=|"version" *:) *["']([^"']+)/gm;

/** Marks, in place, the last bump of each manifest that has another version now. */
export function placeVersions(actions: ActionState[]): void {
  const bumps = actions.filter(({ manifest, outcome }) => manifest && outcome !== 'failed');
  for (const bump of lastOfEach(bumps, ({ manifest = '' }) => manifest)) {
    const { manifest = '', receipt, outcome } = bump;
    if (!receipt || outcome !== 'ok') continue;
    const file = readTextFile(expandHome(manifest));
    const versions = 'text' in file ? [...file.text.matchAll(VERSION)].map(([, version]) => version) : [];
    if (versions.length && !versions.includes(receipt.replace(/^v/, ''))) bump.gone = 'changed';
  }
}

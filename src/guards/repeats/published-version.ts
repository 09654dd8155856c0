// A publish seldom names its version: the next one's is in the manifest, and the last one's in what it printed.

import { join } from 'node:path';
import { modifiedAtOf } from '../../disk/files.ts';
import { expandHome } from '../../disk/real-path.ts';
import { readTextFile } from '../../disk/text-file.ts';
import type { Identity } from '../../shell/effects.ts';
import { asObject, asString, parseJson } from '../../text/json.ts';

const MANIFESTS = ['package.json', 'jsr.json', 'deno.json', 'Cargo.toml', 'pyproject.toml', 'pubspec.yaml'];
/** `shop@1.2.0`, `shop v1.2.0`, `https://pypi.org/project/shop/1.2.0/` */
const RECEIPT = /^(?:https:.*\/project\/)?(\S+?)(?:@| v|\/)(\d[^/\s]*)\/?$/;

interface Manifest {
  name?: string;
  version?: string;
  changedAt: number;
}

function manifestsIn(folder: string): Manifest[] {
  return MANIFESTS.flatMap((name) => {
    const path = join(expandHome(folder), name);
    const file = readTextFile(path);
    if (!('text' in file)) return [];
    const json = asObject(parseJson(file.text));
    const field = (key: string): string | undefined =>
      asString(json[key]) ?? new RegExp(`^${key} *[=:] *["']?([\\w.+-]+)`, 'm').exec(file.text)?.[1];
    return { name: field('name'), version: field('version'), changedAt: modifiedAtOf(path) ?? 0 };
  });
}

/** Registries take `_`, `-` and case as the same. */
function plainName(name: string | undefined): string | undefined {
  return name?.toLowerCase().replaceAll('_', '-');
}

export function isSameVersion(next: Identity, earlier: Identity & { at: number }, receipt = ''): boolean {
  if (!next.folder) return next.name === earlier.name;
  const manifests = manifestsIn(next.folder).filter(({ version }) => version);
  const [, name, version] = RECEIPT.exec(receipt) ?? [];
  if (version)
    return manifests.some((manifest) => manifest.version === version && plainName(manifest.name) === plainName(name));
  // With no version printed, it is the same one if the manifest has not been touched since.
  return (
    next.folder === earlier.folder && manifests.length > 0 && manifests.every(({ changedAt }) => changedAt < earlier.at)
  );
}

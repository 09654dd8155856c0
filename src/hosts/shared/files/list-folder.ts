import { readdirSync } from 'node:fs';

/** Sorted. A host's folder that cannot be read counts as empty. */
export function listFolder(folder: string, options?: { recursive: true }): string[] {
  try {
    return readdirSync(folder, { ...options, encoding: 'utf8' }).sort();
  } catch {
    return [];
  }
}

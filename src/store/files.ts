// Every file of the store is written whole and put in place by one rename, so no reader needs a lock.
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { LowSync, type SyncAdapter } from 'lowdb';
import * as v from 'valibot';
import { ifPresent, readText } from '../disk/files.ts';
import { isTemporary, replaceFile } from '../disk/replace-file.ts';
import { codeOf, Failure, messageOf } from '../failure.ts';
import { parseJson } from '../text/json.ts';
import { requireWritableFormat } from './format.ts';

/** `durable` is for what cannot be rebuilt, and waits for the disk. */
export type Keeping = 'durable' | 'cache';

class DamagedFile extends Failure {}

/** Runs a write to the store, and explains it if the disk refuses. */
export function writing<T>(path: string, write: () => T): T {
  try {
    requireWritableFormat();
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return write();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = codeOf(error) ?? messageOf(error);
    throw new Failure(
      `Cannot write ${path} (${cause}). Free some space, fix the folder's permissions, or set DOGEAR_HOME to another folder.`,
      { cause: error },
    );
  }
}

export function writeText(path: string, text: string, keeping: Keeping): void {
  writing(path, () => replaceFile(path, text, { mode: 0o600, flush: keeping === 'durable' }));
}

/** The names in a folder, without those of writes that are under way or were killed. */
export function namesIn(folder: string): string[] {
  return (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => !isTemporary(name)).sort();
}

export function remove(path: string): void {
  writing(path, () => rmSync(path, { recursive: true, force: true }));
}

/** Creates an empty file. Of several processes that try at once, exactly one gets true. */
export function createOnce(path: string): boolean {
  return writing(path, () => {
    try {
      closeSync(openSync(path, 'wx', 0o600));
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      throw error;
    }
  });
}

/** Removes a file. Of several processes that try at once, exactly one gets true. */
export function takeOnce(path: string): boolean {
  const take = (): boolean => {
    unlinkSync(path);
    return true;
  };
  return existsSync(path) && writing(path, () => ifPresent(take) ?? false);
}

/** A typed JSON file. */
export class StoredFile<T> {
  private readonly db: LowSync<T | undefined>;

  constructor(
    readonly path: string,
    schema: v.GenericSchema<unknown, T>,
    keeping: Keeping,
  ) {
    // lowdb's own file adapter shares one temporary name among writers, and resets the file's mode.
    const adapter: SyncAdapter<T | undefined> = {
      read() {
        const text = readText(path);
        if (text === undefined) return null;
        const result = v.safeParse(schema, parseJson(text));
        if (!result.success) throw new DamagedFile(`${path} is damaged.`);
        return result.output;
      },
      write: (data) => writeText(path, `${JSON.stringify(data)}\n`, keeping),
    };
    // lowdb refuses undefined as its default, though it holds it well enough afterwards.
    this.db = new LowSync<T | undefined>(adapter, Object.create(null));
  }

  /** Undefined when the file is missing or damaged. Damage is added to `problems`. */
  read(problems?: string[]): T | undefined {
    this.db.data = undefined;
    try {
      this.db.read();
    } catch (error) {
      problems?.push(error instanceof DamagedFile ? error.message : `Cannot read ${this.path} (${codeOf(error)}).`);
    }
    return this.db.data;
  }

  write(data: T): void {
    this.db.data = data;
    this.db.write();
  }
}

// Every file of the store is written whole and put in place by one rename, so no reader needs a lock.

import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { LowSync, type SyncAdapter } from 'lowdb';
import * as v from 'valibot';
import { ifPresent, readText } from '../disk/files.ts';
import { isHeldOpen } from '../disk/rename.ts';
import { isTemporary, replaceFile } from '../disk/replace-file.ts';
import { codeOf, Failure, messageOf } from '../runtime/failure.ts';
import type { Problems } from '../runtime/problems.ts';
import { parseJson } from '../text/json.ts';
import { requireWritableFormat } from './format.ts';

/** `durable` is for what cannot be rebuilt, and waits for the disk. */
type Durability = 'durable' | 'cache';

/** The names in a folder, without those of writes that are under way or were killed. */
export function namesIn(folder: string): string[] {
  return (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => !isTemporary(name)).sort();
}

/** All changes to the store's files go through here. */
export class StoreFiles {
  /** `wasReset` is asked after each write. If it says yes, the file belongs to forgotten work and is removed again. */
  constructor(
    private readonly home: string,
    private readonly wasReset = (): boolean => false,
  ) {}

  /** Runs a write, and explains it if the disk refuses. */
  writing<T>(path: string, write: () => T): T {
    try {
      requireWritableFormat(this.home);
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      const result = write();
      if (this.wasReset()) rmSync(path, { force: true });
      return result;
    } catch (error) {
      if (error instanceof Failure) throw error;
      const cause = codeOf(error) ?? messageOf(error);
      const advice = isHeldOpen(error)
        ? 'Close the program that has it open, or fix its permissions.'
        : "Free some space, fix the folder's permissions, or set DOGEAR_HOME to another folder.";
      throw new Failure(`Cannot write ${path} (${cause}). ${advice}`, { cause: error });
    }
  }

  writeText(path: string, text: string, durability: Durability): void {
    this.writing(path, () => replaceFile(path, text, { mode: 0o600, flush: durability === 'durable' }));
  }

  remove(path: string): void {
    this.writing(path, () => rmSync(path, { recursive: true, force: true }));
  }

  /** Creates an empty file. Of several processes that try at once, exactly one gets true. */
  createOnce(path: string): boolean {
    return this.writing(path, () => {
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
  takeOnce(path: string): boolean {
    const take = (): boolean => {
      unlinkSync(path);
      return true;
    };
    return existsSync(path) && this.writing(path, () => ifPresent(take) ?? false);
  }

  json<T>(path: string, schema: v.GenericSchema<unknown, T>, durability: Durability): StoredFile<T> {
    return new StoredFile(path, schema, (text) => this.writeText(path, text, durability));
  }
}

/** A typed JSON file. */
export class StoredFile<T> {
  private readonly db: LowSync<unknown>;

  constructor(
    readonly path: string,
    private readonly schema: v.GenericSchema<unknown, T>,
    writeText: (text: string) => void,
  ) {
    // lowdb's own file adapter shares one temporary name among writers, and resets the file's mode.
    const adapter: SyncAdapter<unknown> = {
      read() {
        const text = readText(path);
        // To lowdb, anything falsy means that there is no file.
        return text === undefined ? null : parseJson(text) || 'not JSON';
      },
      write: (data) => writeText(`${JSON.stringify(data)}\n`),
    };
    this.db = new LowSync<unknown>(adapter, null);
  }

  /**
   * Undefined when the file is missing or does not fit its schema. The second is reported to `problems` as damage,
   * unless `isOutdated` recognises the content as something that dogear itself once wrote.
   */
  read(problems?: Problems, isOutdated?: (content: unknown) => boolean): T | undefined {
    this.db.data = null;
    try {
      this.db.read();
    } catch (error) {
      problems?.add(`Cannot read ${this.path} (${codeOf(error)}).`);
    }
    if (this.db.data === null) return undefined;
    const result = v.safeParse(this.schema, this.db.data);
    if (result.success) return result.output;
    if (!isOutdated?.(this.db.data)) problems?.add(`${this.path} is damaged.`);
    return undefined;
  }

  write(data: T): void {
    this.db.data = data;
    this.db.write();
  }
}

import { isObject, type JsonObject, parseJson } from '../text/json.ts';
import { TranscriptFile } from './json-lines.ts';

// A transcript may open with many bookkeeping records, or with one very long line such as a pasted image.
const HEAD_SIZES = [16 << 10, 256 << 10, 32 << 20];
const HEAD_RECORDS = 2000;
const TAIL_SIZE = 512 << 10;

/** Gives nothing for a file that cannot be read. */
export function withFile<Item>(path: string, read: (file: TranscriptFile) => Item[]): Item[] {
  let file: TranscriptFile | undefined;
  try {
    file = new TranscriptFile(path);
    return read(file);
  } catch {
    return [];
  } finally {
    file?.close();
  }
}

/** The first records of a transcript; none if it cannot be read. `suffices` lets the reading stop early. */
export function headOf(path: string, suffices: (record: JsonObject) => boolean): JsonObject[] {
  return withFile(path, (file) => {
    const records: JsonObject[] = [];
    const goOn = (): boolean => records.length < HEAD_RECORDS && !records.some(suffices);
    const cursor = { offset: 0 };
    for (const size of HEAD_SIZES) {
      for (const record of file.records(cursor, Math.min(size, file.size), { goOn })) records.push(record);
    }
    return records;
  });
}

/** The last records of a file of JSON lines; none if it cannot be read. */
export function tailOf(path: string, size = TAIL_SIZE): JsonObject[] {
  return withFile(path, (file) =>
    file
      .bytes(Math.max(0, file.size - size), file.size)
      .toString()
      .split('\n')
      .map(parseJson)
      .filter(isObject),
  );
}

/** The last line that opens with `start`, among those near the file's end, or else near its beginning. */
export function lastRecordWith(start: string, path: string): JsonObject | undefined {
  return withFile(path, (file) => {
    for (const from of new Set([Math.max(0, file.size - TAIL_SIZE), 0])) {
      const part = file.bytes(from, Math.min(file.size, from + TAIL_SIZE));
      const at = part.lastIndexOf(`\n${start}`) + 1;
      if (at === 0 && (from > 0 || part.toString('utf8', 0, start.length) !== start)) continue;
      const end = part.indexOf('\n', at);
      const record = parseJson(part.toString('utf8', at, end < 0 ? undefined : end));
      if (isObject(record)) return [record];
    }
    return [];
  })[0];
}

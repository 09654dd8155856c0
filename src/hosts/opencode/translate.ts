import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { Message } from './message.ts';
import { contentOfV1 } from './v1-messages.ts';
import { contentOfV2 } from './v2-messages.ts';

/** Where a session is, by its `info`. */
export function folderOf(info: JsonObject): string | undefined {
  const folder = asString(info.directory ?? asObject(info.location).directory);
  return folder && resolvePath('', folder);
}

/** The client's messages, of either generation. */
export function translate(records: JsonObject[], lastFolder: string): Message[] {
  const firstMove = records.find(({ type }) => type === 'location-switched');
  let folder = folderOf(asObject(firstMove?.previous)) ?? lastFolder;
  return records.flatMap((record) => {
    const info = asObject(record.info ?? record);
    const [id, at] = [asString(info.id), asNumber(asObject(info.time).created)];
    if (!id || at === undefined) return [];
    folder = folderOf({ directory: asObject(info.path).cwd, location: info.location }) ?? folder;
    const contentOf = 'info' in record ? contentOfV1 : contentOfV2;
    return { id, at, folder, ...contentOf(record, folder, at) };
  });
}

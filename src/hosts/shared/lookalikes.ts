// Qwen Code follows other hosts' formats closely, and gives its hooks their variables too. Only the content tells.

import { asObject, type JsonObject } from '../../text/json.ts';

/** Among the records with a `parentUuid`, which Claude Code writes too. */
export function isQwenRecord(record: JsonObject): boolean {
  return 'parts' in asObject(record.message) || 'systemPayload' in record || record.provenance === 'system';
}

/** Gemini CLI gives no permission mode, and Claude Code and Codex give no time. */
export function isQwenPayload(payload: JsonObject): boolean {
  return 'permission_mode' in payload && 'timestamp' in payload;
}

import { Failure } from '../runtime/failure.ts';
import { isObject, type JsonObject, parseJson } from '../text/json.ts';

/** Gemini CLI sends the whole conversation. */
const MAX_PAYLOAD_BYTES = 64 << 20;
/** A host writes its payload at once, so this much silence means that no more is coming. */
const SILENCE_MS = 2000;

/** Resolves as soon as stdin holds a whole JSON object, since a host may never close the pipe. */
export function readPayload(): Promise<JsonObject> {
  const { stdin } = process;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const fail = (why: string): void => reject(new Failure(`The hook's input ${why}.`));
    const giveUp = (): void => fail(size ? 'was not a JSON object' : 'was empty');
    if (stdin.isTTY) return fail('comes from a host, not from a terminal');
    const silence = setTimeout(giveUp, SILENCE_MS);
    stdin.on('end', giveUp).on('error', giveUp);
    stdin.on('data', (chunk: Buffer) => {
      silence.refresh();
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_PAYLOAD_BYTES) return fail(`was over the limit of ${MAX_PAYLOAD_BYTES >> 20} MB`);
      if (
        !chunk
          .toString('latin1', Math.max(0, chunk.length - 64))
          .trimEnd()
          .endsWith('}')
      )
        return;
      // Trimming also drops the byte-order mark that PowerShell adds.
      const payload = parseJson(Buffer.concat(chunks).toString().trim());
      if (isObject(payload)) resolve(payload);
    });
  });
}

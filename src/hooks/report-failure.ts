import { writeSync } from 'node:fs';
import { createRedactor } from '../secrets/redact.ts';
import { problemFile } from '../store/activity.ts';
import { safeName } from '../store/layout.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';

/** For a hook that could not get as far as its session. */
export function reportFailure(hostName: string, cause: string): void {
  const message = clip(oneLine(createRedactor([])(cause)), 500);
  // Some hosts read stderr as the reply when stdout is empty, so only a person at a terminal is told there.
  if (process.stderr.isTTY) writeSync(2, `dogear: ${message}\n`);
  problemFile({ hostName: safeName(hostName) }).write({ at: Date.now(), message });
}

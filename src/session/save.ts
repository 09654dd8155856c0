import { workTreeOf } from '../disk/project.ts';
import { attempt } from '../failure.ts';
import { thinRecord } from '../record/thin.ts';
import { FILLER } from '../record/weight.ts';
import { recordFile, summaryFile } from '../store/sessions.ts';
import { keepCopy } from '../store/snapshots.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import type { Loaded } from './load.ts';
import { cutoffOf, keyOf, type Run, saveLabel } from './session.ts';
import { documentsAmong } from './used-documents.ts';

/** Stores what was read, if it can. A store that cannot be written costs only time: the cause joins `run.problems`. */
export async function saveSession(loaded: Loaded, run: Run): Promise<void> {
  const { session, record, state, seen } = loaded;
  if (loaded.newBytes === 0 || cutoffOf(session) !== record.cutoff) return;
  await attempt(run.problems, async () => {
    saveLabel(session);
    // The copies go first: once the record has moved on, their texts are not read again.
    const root = workTreeOf(session.project, state.place?.folder);
    for (const { path } of await documentsAmong([...seen.keys()], root, state, run)) {
      const copy = seen.get(path);
      if (copy) keepCopy(session.project.id, copy.fingerprint, () => run.redact(copy.text));
    }
    thinRecord(record);
    recordFile(keyOf(session), session.agentId).write(record);
    if (session.agentId !== undefined) return;
    const request = state.messages.findLast(({ form, weight }) => form === 'prompt' && weight > FILLER)?.text;
    summaryFile(keyOf(session)).write({
      savedAt: Date.now(),
      cutoff: record.cutoff,
      compactions: state.compactions.length,
      request: request && clip(oneLine(request), 200),
    });
  });
}

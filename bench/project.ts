import { rmSync, statSync, utimesSync } from 'node:fs';
import { WINDOWS } from '../test/support/platform.ts';
import { dogear } from './hooks.ts';
import { HOSTS } from './hosts.ts';
import { project, seeded, workOneTurn } from './inputs.ts';
import { measure, runOnce } from './measure.ts';

const SESSIONS = 500;
const BYTES = 2 ** 30;
const RARE = 'quokka';
const RARE_IN_GREEK = 'πελεκάνος';
/** Most are Claude Code's, and every host that keeps transcripts has some. */
const MIX = ['claude', 'codex', 'claude', 'copilot', 'claude', 'codex', 'claude', 'gemini', 'claude', 'claude'];

function addSession(box, index: number): string {
  const start = Date.now() - (SESSIONS - index) * 4 * 3_600_000;
  const { session, flush, transcript } = HOSTS[MIX[index % MIX.length]](box, start);
  const random = seeded(index);
  for (let size = 0; size < BYTES / SESSIONS; size += flush()) workOneTurn(session, random);
  if (index % 171 === 40) session.bash('make audit', `The ${RARE} ${RARE_IN_GREEK} index of shard ${index} is unused`);
  if (index % 5 === 0) session.bash('gh pr create --fill', `https://github.com/dev/shop/pull/${200 + index / 5}`);
  flush();
  const changedAt = new Date(session.now);
  utimesSync(transcript, changedAt, changedAt);
  return transcript;
}

/** Questions about a whole project of 500 sessions and 1 GB. */
export function largeProject(): void {
  const box = project();
  try {
    const files = Array.from({ length: SESSIONS }, (_, index) => addSession(box, index));
    const list = box.write('../transcripts', files.join(WINDOWS ? '\r\n' : '\0'));
    const size = files.reduce((sum, path) => sum + statSync(path).size, 0);
    const search = WINDOWS ? `findstr /i ${RARE}` : `grep -ci ${RARE}`;
    console.log(`${SESSIONS} sessions, ${Math.round(size / 2 ** 20)} MB. \`log\` is a ratio to \`${search}\` on them.`);
    // The sandbox sets no locale, and grep is fastest without one.
    const baselines = { '': WINDOWS ? `findstr /i /f:"${list}" ${RARE}` : `xargs -0 ${search} <"${list}"` };
    const log = (words: string, expect: string, options = {}) =>
      measure(
        box,
        `dogear log --project ${words}`,
        { ...dogear(`log --project ${words}`), expect },
        { runs: 3, baselines, megabytes: 200, ...options },
      );
    log(RARE, 'shard 40', { runs: 7, target: 4 });
    log(RARE_IN_GREEK, 'shard 40');
    log('PR 212', 'pull request #212');
    log('ledger', 'ledger');
    log(`${RARE} ledger`, 'shard 40');
    log('--kind action', 'commit');
    runOnce(box, dogear('sessions'));
    measure(box, 'dogear sessions, warm store', { ...dogear('sessions'), expect: 'Please' }, { target: 5 });
  } finally {
    rmSync(box.folder, { recursive: true });
  }
}

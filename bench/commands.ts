import { appendFileSync, copyFileSync, readFileSync, rmSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterCompaction, atSummary, dogear, firstRead, startup } from './hooks.ts';
import { HOSTS } from './hosts.ts';
import { grow, project, seeded, workOneTurn } from './inputs.ts';
import { joinSessions } from './join.ts';
import { measure, row, runOnce } from './measure.ts';

/** Every command, with a session of 20 MB among `stored` others. */
export function commands(stored: number): void {
  const box = project();
  for (let index = 0; index < stored; index++) {
    const other = HOSTS.claude(box);
    workOneTurn(other.session, seeded(index));
    other.flush();
    runOnce(box, other.before);
    utimesSync(other.transcript, 1e9 + index, 1e9 + index);
  }
  const it = HOSTS.claude(box);
  it.session.read('docs/plans/refunds.md', box.read('docs/plans/refunds.md'));
  grow(it, 20, 8);
  runOnce(box, it.before);
  const name = (args: string) => `dogear ${args}, ${stored} other sessions`;
  for (const args of ['status', 'brief', 'sessions']) measure(box, name(args), dogear(args), { target: 4 });
  if (stored > 0) {
    startup(box, 'claude', `claude: startup, ${stored} other sessions`);
    afterCompaction(box, it, `claude, 20 MB with a plan, ${stored} other sessions`);
  } else {
    const others = [
      '--help',
      'log',
      'log ledger invoice',
      'plan',
      'diff',
      'report',
      'audit',
      'pin Rule',
      'task add Work',
      'handoff',
      'guard list',
      'init',
      'doctor',
      'reset --yes',
      'uninstall',
    ];
    for (const args of others)
      measure(
        box,
        `dogear ${args}`,
        { command: `${dogear(args).command}${args === 'doctor' ? ' || exit 0' : ''}` },
        { runs: 5 },
      );
  }
  rmSync(box.folder, { recursive: true });
}

export function largeRepository(): void {
  const box = project(100_000);
  startup(box, 'claude', 'claude: startup, 100,000 files', 5);
  const it = HOSTS.claude(box);
  grow(it, 1, 1);
  runOnce(box, it.before);
  afterCompaction(box, it, 'claude, 1 MB, 100,000 new files');
  // Git lists the files of each commit since the session began, so their age matters.
  const commit = (...args) => box.git('-c', 'gc.auto=0', 'commit', '--quiet', ...args);
  box.env.GIT_COMMITTER_DATE = '2020-01-01T00:00:00Z';
  commit('--amend', '--no-edit');
  box.git('reflog', 'expire', '--expire=all', '--all');
  delete box.env.GIT_COMMITTER_DATE;
  box.write('README.md', '# Shop\n\nIt has refunds.\n');
  commit('--all', '--message', 'Mention refunds');
  afterCompaction(box, it, 'claude, 1 MB, 100,000 old files');
  measure(box, 'git status, 100,000 files', { command: 'git status --porcelain --untracked-files=all' });
  rmSync(box.folder, { recursive: true });
}

/** A Claude Code transcript of your own, which is only read. */
export function givenTranscript(path: string): void {
  const box = project();
  const it = HOSTS.claude(box);
  copyFileSync(path, it.transcript);
  const name = basename(path).slice(-24);
  firstRead(
    box,
    name,
    { ...it.before, prepare: () => rmSync(join(box.store, 'sessions'), { recursive: true, force: true }) },
    it.transcript,
    7,
  );
  afterCompaction(box, it, name);
  rmSync(box.folder, { recursive: true });
}

/** Every run reads as much of the transcript as lies between two of its compactions, on average. */
function beforeCompaction(box, it, name: string, compactions: number): number {
  const whole = readFileSync(it.transcript);
  const read = whole.indexOf('\n', Math.floor(whole.length * (1 - 1 / (compactions + 1)))) + 1;
  truncateSync(it.transcript, read);
  runOnce(box, it.before);
  appendFileSync(it.transcript, whole.subarray(read));
  const path = join(box.store, 'sessions', `claude-${it.session.sessionId}`, 'record.json');
  const record = readFileSync(path);
  const label = `${name}: before compaction, ${((whole.length - read) / 2 ** 20).toFixed(1)} MB new`;
  return measure(box, label, { ...it.before, prepare: () => box.write(path, record) });
}

/** All the Claude Code transcripts in a folder of your own, which are only read, as one session. */
export function joinedTranscripts(folder: string): void {
  const box = project();
  const it = HOSTS.claude(box);
  const { sessions, compactions, summary } = joinSessions(folder, it);
  it.flush();
  const name = `${sessions} sessions joined, ${Math.round(statSync(it.transcript).size / 2 ** 20)} MB`;
  const before = beforeCompaction(box, it, name, compactions);
  const summarised = atSummary(box, it, name, summary);
  const after = afterCompaction(box, it, name, summary);
  row(`${name}: all hooks round a compaction`, before + summarised + after, 10);
  // A session that was read only in part would flatter the figure.
  const { session, problems } = box.json(['status', '--session', it.session.sessionId]);
  if (problems.length) throw new Error(problems.join(' '));
  const { size } = statSync(join(box.store, 'sessions', `claude-${session.id}`, 'record.json'));
  console.log(
    `${name}: record after ${session.compactions} of ${compactions} compactions: ${Math.round(size / 1024)} kB`,
  );
  rmSync(box.folder, { recursive: true });
}

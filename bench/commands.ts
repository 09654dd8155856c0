import { copyFileSync, rmSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DOGEAR } from '../test/support/sandbox.ts';
import { afterCompaction, firstRead, startup } from './hooks.ts';
import { HOSTS } from './hosts.ts';
import { grow, project, seeded, workOneTurn } from './inputs.ts';
import { measure, runOnce } from './measure.ts';

const dogear = (args: string) => ({ command: `"${process.execPath}" "${DOGEAR}" ${args}` });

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
    startup(box, 'claude', `claude: startup, ${stored} other sessions`, 2);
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
        { command: `${dogear(args).command}${args === 'doctor' ? ' || true' : ''}` },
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
  afterCompaction(box, it, 'claude, 1 MB, 100,000 files');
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

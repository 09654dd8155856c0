import { readdirSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DOGEAR } from '../test/support/sandbox.ts';
import { HOSTS } from './hosts.ts';
import { grow, project } from './inputs.ts';
import { AIMS, measure, row, runOnce } from './measure.ts';

const BRIEF = 'Session record from dogear';

const GUARD_RULES = [
  { name: 'frozen-code', edit: ['src/legacy', '**/*.generated.ts'], reason: 'That code is frozen or generated.' },
  { name: 'no-force-push', commands: ['git push --force', 'git push -f'], reason: 'Others build on these branches.' },
  { name: 'private-data', read: ['data/customers'], reason: 'Use the samples in test/fixtures.' },
];

export const dogear = (args: string) => ({ command: `"${process.execPath}" "${DOGEAR}" ${args}` });

export function firstRead(box, name: string, job, transcript: string, runs: number): void {
  const plain = (way) => `"${process.execPath}" "${resolve('bench/plain-parse.cjs')}" ${way} "${transcript}"`;
  const baselines = { ' / plain parse by readline': plain('readline'), ' / plain parse by chunks': plain('chunks') };
  measure(box, `${name}: first read`, job, { runs, baselines, target: 1.5 });
}

/** Every run is a new compaction, with one command to catch up on since the hook before it. */
export function afterCompaction(box, it, name: string, summary = undefined): number {
  const prepare = () => {
    if (it.before) runOnce(box, it.before);
    it.session.bash('git status --short', ' M src/cart/total.ts');
    if (it.logsFirst) it.compact();
    it.flush();
    if (it.summarised) runOnce(box, it.summarised(summary));
  };
  return measure(
    box,
    `${name}: after compaction`,
    { ...it.after, prepare, expect: BRIEF },
    { target: AIMS.afterCompaction },
  );
}

/** The hook for the summary, which only Claude Code and Qwen Code have. */
export function atSummary(box, it, name: string, summary = undefined): number {
  if (!it.summarised) return 0;
  const ratio = measure(box, `${name}: the summary`, {
    ...it.summarised(summary),
    prepare: () => runOnce(box, it.before),
  });
  const key = readdirSync(join(box.store, 'sessions')).find((name) => name.endsWith(it.session.sessionId));
  const open = join(box.store, 'sessions', key, 'compacting', 'main.json');
  if (!JSON.parse(box.read(open)).summary?.text) throw new Error('The hook did not keep the summary.');
  return ratio;
}

export function startup(box, host: string, name: string, target = AIMS.startup): number {
  let it = HOSTS[host](box);
  const prepare = () => {
    it = HOSTS[host](box);
    it.session.prompt('Add refunds.');
  };
  const job = {
    prepare,
    needsPowerShell: it.start.needsPowerShell,
    get env() {
      return it.start.env;
    },
    input: () => it.start.input(),
    get command() {
      return it.start.command;
    },
  };
  return measure(box, name, job, { target });
}

/** The hook before a tool call that no guard concerns, which is nearly every call. */
function guardedCall(box, host: string): void {
  runOnce(box, dogear('guard on'));
  const { guard } = HOSTS[host](box);
  const options = { target: AIMS.guardedCall };
  measure(box, `${host}: guarded call, no configuration`, guard, options);
  const config = box.write('.dogear.json', { guards: { rules: GUARD_RULES } });
  for (const { name } of GUARD_RULES) runOnce(box, { ...dogear('guard list'), expect: name });
  measure(box, `${host}: guarded call, ${GUARD_RULES.length} rules configured`, guard, options);
  rmSync(config);
}

function atSize(host: string, megabytes: number, started: number): void {
  const box = project();
  const it = HOSTS[host](box);
  const name = `${host}, ${megabytes} MB`;
  const compactions = Math.ceil(megabytes * 0.4);
  grow(it, megabytes, compactions);
  const folder = join(box.store, 'sessions', `${host}-${it.session.sessionId}`);
  const reading = it.before ?? it.after;
  if (it.transcript)
    firstRead(
      box,
      name,
      { ...reading, prepare: () => rmSync(folder, { recursive: true, force: true }) },
      it.transcript,
      megabytes > 20 ? 3 : 7,
    );
  runOnce(box, reading);
  const before = it.before ? measure(box, `${name}: before compaction, nothing new`, it.before) : 0;
  const summarised = atSummary(box, it, name);
  const after = afterCompaction(box, it, name);
  console.log(
    `${name}: record after ${compactions} compactions: ${Math.round(statSync(join(folder, 'record.json')).size / 1024)} kB`,
  );
  if (host === 'gemini') measure(box, `${name}: each later request`, { ...it.after, expect: BRIEF });
  if (megabytes === 1 && it.end) {
    const end = it.end.command ? measure(box, `${name}: session end`, it.end) : 0;
    const cold = measure(box, `${name}: before compaction, all new`, {
      ...it.before,
      prepare: () => rmSync(join(folder, 'record.json')),
    });
    row(
      `${name}: all hooks of a session with one compaction`,
      started + Math.max(before, cold) + summarised + after + end,
      10,
    );
  }
  rmSync(box.folder, { recursive: true });
}

export function hooksOf(host: string, sizes: number[]): void {
  const box = project();
  const started = startup(box, host, `${host}: startup`);
  const quiet = HOSTS[host](box);
  quiet.session.prompt('Add refunds.');
  if (quiet.idle) measure(box, `${host}: with nothing to do`, quiet.idle, { target: 1.5 });

  box.write(join(box.home, '.config/dogear/config.json'), { finish: [{ report: true }] });
  runOnce(box, dogear('init'));
  const it = HOSTS[host](box);
  grow(it, 1, 1);
  if (it.finish) measure(box, `${host}, 1 MB: end of a turn, with a report`, it.finish);
  rmSync(join(box.home, '.config/dogear'), { recursive: true });
  guardedCall(box, host);
  rmSync(box.folder, { recursive: true });
  for (const megabytes of sizes) atSize(host, megabytes, started);
}

/** Only the figures in `AIMS`. */
export function mainHooksOf(host: string, sizes: number[]): void {
  const box = project();
  startup(box, host, `${host}: startup`);
  for (const megabytes of sizes) {
    const it = HOSTS[host](box);
    grow(it, megabytes, Math.ceil(megabytes * 0.4));
    runOnce(box, it.before ?? it.after);
    afterCompaction(box, it, `${host}, ${megabytes} MB`);
  }
  guardedCall(box, host);
  rmSync(box.folder, { recursive: true });
}

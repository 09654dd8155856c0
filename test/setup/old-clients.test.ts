import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configuredBox } from '../support/user-commands.ts';

describe.each([
  {
    host: 'claude',
    file: '.claude/settings.json',
    event: 'StopFailure',
    tooOld: '1.0.61',
    without: '2.1.77',
    since: '2.1.78',
  },
  {
    host: 'codex',
    file: '.codex/hooks.json',
    event: 'Interrupt',
    tooOld: '0.144.5',
    without: '0.149.1',
    since: '0.150.0',
  },
])('$event of $host', ({ host, file, event, tooOld, without, since }) => {
  function machine() {
    const box = configuredBox({ finish: [{ report: true }] });
    const path = join(box.home, file);
    /** Runs dogear with this version of the client on PATH, or with none. */
    const run = (version, ...args) => {
      if (version) box.writeProgram(`${version}/${host}`, `${host} ${version}`);
      return box.run(args, { env: { PATH: join(box.project, version ?? 'nowhere') } });
    };
    return {
      path,
      run,
      init: (version) => run(version, 'init', '--host', host),
      events: () => Object.keys(JSON.parse(box.read(path)).hooks),
      levels: (version) =>
        JSON.parse(run(version, 'doctor', '--json').stdout).findings.flatMap(({ level, message }) =>
          message.includes(`${event} hook`) || message.includes('incomplete') ? level : [],
        ),
    };
  }

  test.each([without, undefined, 'unknown'])('is not written for version %s, by init or by guard on', (version) => {
    const { init, run, events, levels } = machine();
    init(version);
    run(version, 'guard', 'on');
    expect(events()).toEqual(expect.arrayContaining(['Stop', 'PreToolUse']));
    expect(events()).not.toContain(event);
    expect(levels(version)).toEqual([]);
  });

  test('is offered after an upgrade, and then kept', () => {
    const { init, run, events, levels } = machine();
    init(without);
    expect(levels(since)).toEqual(['warning']);
    init(since);
    run(since, 'guard', 'on');
    expect(events()).toContain(event);
    expect(levels(since)).toEqual([]);
  });

  test.each([
    [without, 'problem'],
    [undefined, 'warning'],
  ])('that is there for version %s is a %s, which init mends', (version, level) => {
    const { init, events, levels } = machine();
    init(since);
    expect(levels(version)).toEqual([level]);
    init(version);
    expect(events()).not.toContain(event);
  });

  test('a client below the minimum gets no hook at all', () => {
    const { init, path } = machine();
    expect(init(tooOld)).toMatchObject({ status: 1, stderr: expect.stringContaining(`${tooOld} is too old`) });
    expect(existsSync(path)).toBe(false);
  });
});

test('SessionEnd is kept from a Claude Code that is seen to be too old, and doctor offers it after an upgrade', () => {
  const box = configuredBox({});
  const run = (version, ...args) => {
    box.writeProgram(`${version}/claude`, version);
    return box.run(args, { env: { PATH: join(box.project, version) } }).stdout;
  };
  const hooks = () => JSON.parse(box.read(join(box.home, '.claude/settings.json'))).hooks;
  run('1.0.84', 'init', '--host', 'claude');
  expect(hooks()).not.toHaveProperty('SessionEnd');
  expect(run('1.0.85', 'doctor')).toMatch(/lacks the SessionEnd hook.*\n.*dogear init/);
  run('unknown', 'init', '--host', 'claude');
  expect(hooks()).toHaveProperty('SessionEnd');
});

import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test as anywhere } from 'vitest';
import { HAS_SH } from '../support/platform.ts';
import { scene } from '../support/scene.ts';

/** These sessions run their commands in sh. */
export const test = anywhere.runIf(HAS_SH);

/** The times of files move in ticks, so each step is set apart from the next. */
const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15);

export const ORIGIN =
  'git init -q --bare -b main ../origin.git && git remote add origin ../origin.git && git push -qu origin main';

/** A session whose commands really run, at the real time, in a repository that holds cart.js and tax.js. */
export function live(setup = 'true') {
  const it = scene({ git: true });
  const { box, session } = it;
  const shell = (line) => {
    pause();
    const result = spawnSync('sh', ['-c', `exec 2>&1; ${line}`], { cwd: box.project, env: box.env, encoding: 'utf8' });
    pause();
    return result;
  };
  /** Outside the session. */
  const sh = (line) => {
    const { status, stdout } = shell(line);
    if (status !== 0) throw new Error(`${line}: ${stdout}`);
    return stdout.trim();
  };
  box.write(join(box.home, '.gitconfig'), '[user]\nname = Dev\nemail = dev@example.com\n');
  sh(`echo 1 > cart.js && echo 1 > tax.js && git add -A && git commit -qm Start && ${setup}`);
  let last = 0;
  session.tick = () => {
    last = Math.max(last + 1, Date.now());
    return new Date(last).toISOString();
  };
  session.prompt('Add refunds.');
  const args = (command) => [command, '--transcript', it.save()];
  const self = {
    ...it,
    sh,
    /** `printed` stands in for the output, and `really` for the command. */
    run(command, { printed = undefined, really = command } = {}) {
      const id = session.call('Bash', { command });
      const { status, stdout } = shell(really);
      const output = printed ?? stdout;
      if (status === 0) session.result(id, output, { stdout: output, stderr: '', interrupted: false });
      else
        session.user([
          { type: 'tool_result', tool_use_id: id, content: `Exit code ${status}\n${output}`, is_error: true },
        ]);
      return self;
    },
    edit(path, to = '2') {
      const before = box.read(path);
      pause();
      box.write(path, `${to}\n`);
      session.edit(path, before.trim(), to, before);
      return self;
    },
    commit: (subject, to = '2') => self.edit('cart.js', to).run(`git commit -am "${subject}"`),
    pass: () => self.run('npm test', { printed: 'Tests  4 passed (4)', really: 'true' }),
    brief: (options = undefined) => box.run(args('brief'), options).stdout,
    print: (command) => box.run(args(command)).stdout,
    /** The brief, with a script in the place of git. The script can start the real one as `$GIT`. */
    briefWithGit(script) {
      const path = box.write(join(box.folder, 'bin/git'), `#!/bin/sh\nGIT=${sh('command -v git')}\n${script}\n`);
      chmodSync(path, 0o755);
      return self.brief({ env: { PATH: `${join(box.folder, 'bin')}:${box.env.PATH}` } });
    },
    gitCalls() {
      const log = join(box.folder, 'calls');
      rmSync(log, { force: true });
      self.briefWithGit(`echo call >> ${log}; exec $GIT "$@"`);
      return existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').length : 0;
    },
  };
  return self;
}

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

/** Starts a client in the stage's project, or in `cwd`. It is ended when the test is, if it has not ended by then. */
export function startProcess(stage, executable, args, cwd = stage.project) {
  // In a group of its own, so that ending it also ends the binary behind a launcher script.
  const child = spawn(executable, args, { cwd, env: stage.env, detached: true });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let errors = '';
  child.stderr.on('data', (data) => {
    errors += data;
  });
  const ended = new Promise((done) => child.on('exit', done).on('error', done));
  const failure = async () => new Error(`${executable} ended with ${await ended}:\n${errors.slice(-3000)}`);

  async function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
  }
  onTestFinished(stop);

  return {
    stop,
    send: (message) => child.stdin.write(`${JSON.stringify(message)}\n`),
    /** Reads on until `pick` returns something for a line. */
    async until(pick) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const picked = pick(line.value);
        if (picked) return picked;
      }
      throw await failure();
    },
    /** Closes its input and waits for it to exit by itself. */
    async finish() {
      child.stdin.end();
      while (!(await lines.next()).done);
      if ((await ended) !== 0) throw await failure();
    },
  };
}

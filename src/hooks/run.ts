// What every hook does, whatever happens: it ends in time, with exit code 0, and leaves a cause where people see it.

import { writeSync } from 'node:fs';
import { version } from '../../package.json';
import { hostNamed, hostOfSession } from '../hosts/list.ts';
import { SYSTEM_CLOCK } from '../runtime/clock.ts';
import { Failure } from '../runtime/failure.ts';
import { HOOK_LIMIT_MS } from './handler.ts';
import { handlerOf } from './moments.ts';
import { readPayload } from './payload.ts';

async function giveUp(hostName: string, error: unknown, lastWords: string): Promise<void> {
  try {
    if (lastWords) writeSync(1, lastWords);
    const { reportHookFailure } = await import('./start-tier.ts');
    reportHookFailure(hostName, error, { env: process.env, clock: SYSTEM_CLOCK });
  } finally {
    process.exit(0);
  }
}

function finish(reply: string, fail: (error: unknown) => void): void {
  if (reply === '') process.exit(0);
  process.stdout.on('error', fail);
  process.stdout.write(reply, (error) =>
    error ? fail(`The host did not take the reply: ${error.message}`) : process.exit(0),
  );
}

export async function runHook(hostName: string): Promise<void> {
  let lastWords = '';
  const fail = (error: unknown): void => {
    void giveUp(hostName, error, lastWords);
    lastWords = '';
  };
  process.on('uncaughtException', fail);
  setTimeout(() => fail('The hook ran out of time.'), HOOK_LIMIT_MS);
  try {
    const host = hostNamed(hostName);
    if (!host) throw new Failure(`There is no host named "${hostName}". Run \`dogear init\` to write the hooks again.`);
    const payload = await readPayload();
    if (payload.dogear_probe) {
      // `doctor` wants to know that every part loads.
      await Promise.all([host.transcripts(), import('./start-tier.ts'), import('./full-tier.ts')]);
      return finish(JSON.stringify({ dogear_probe: version }), fail);
    }
    const call = host.hooks.decode(payload, process.env);
    if (!call) return finish('', fail);
    lastWords = host.hooks.slot?.emptying(call) ?? '';
    const hook = { host: hostOfSession(host, call.sessionId, process.env), env: process.env, clock: SYSTEM_CLOCK };
    const answer = await handlerOf(call.moment)(call, hook);
    const reply = host.hooks.encode(call, answer, payload);
    lastWords = '';
    finish(reply, fail);
  } catch (error) {
    fail(error);
  }
}

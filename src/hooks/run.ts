// What every hook does, whatever happens: it ends in time, with exit code 0, and leaves a cause where people see it.
import { writeFileSync } from 'node:fs';
import { version } from '../../package.json';
import { Failure, messageOf } from '../failure.ts';
import type { Host } from '../hosts/contract/host.ts';
import { HOSTS } from '../hosts/list.ts';
import { readPayload, readPayloadToEnd } from './payload.ts';

const DEADLINE_MS = 19_000;
/** Work stops this much earlier, which leaves time to say so. */
const MARGIN_MS = 1500;

function hostNamed(hostName: string): Host {
  const host = HOSTS.find(({ name }) => name === hostName);
  if (!host) throw new Failure(`There is no host named "${hostName}". Run \`dogear init\` to write the hooks again.`);
  return host;
}

async function replyOf(host: Host, mayBlock: boolean): Promise<string> {
  const [payload, hooks] = await Promise.all([mayBlock ? readPayloadToEnd() : readPayload(), host.hooks()]);
  if (payload.dogear_probe) {
    await Promise.all([host.transcripts(), import('./answer.ts'), import('./compaction.ts')]);
    return JSON.stringify({ dogear_probe: version });
  }
  const call = hooks.decode(payload, process.env);
  if (!call) return '';
  if (call.moment === 'sessionEnd') {
    const { receiptIdsIn } = await import('../session/receipt-ids.ts');
    if (call.files.every((path) => receiptIdsIn(path).length === 0)) return '';
  }
  if (call.moment === 'beforeTool')
    return hooks.encode(call, await (await import('./before-tool.ts')).beforeTool(host, call), payload);
  const known =
    call.replayKey === undefined && call.moment !== 'briefIfDue'
      ? undefined
      : (await import('./known-answer.ts')).knownAnswer(host, call);
  return hooks.encode(
    call,
    known ?? (await (await import('./answer.ts')).answer(host, call, DEADLINE_MS - MARGIN_MS)),
    payload,
  );
}

async function giveUp(hostName: string, error: unknown): Promise<void> {
  try {
    const { reportFailure } = await import('./report-failure.ts');
    reportFailure(hostName, messageOf(error));
  } finally {
    process.exit(0);
  }
}

export async function runHook(hostName: string): Promise<void> {
  const fail = (error: unknown): undefined => void giveUp(hostName, error);
  process.on('uncaughtException', fail);
  setTimeout(() => fail('The hook ran out of time.'), DEADLINE_MS);
  try {
    const host = hostNamed(hostName);
    const mayBlock = host.keepsPipesMoving?.(process.env) ?? false;
    const reply = await replyOf(host, mayBlock);
    if (mayBlock) writeFileSync(1, reply);
    if (mayBlock || reply === '') process.exit(0);
    process.stdout.on('error', fail);
    process.stdout.write(reply, (error) =>
      error ? fail(`The host did not take the reply: ${error.message}`) : process.exit(0),
    );
  } catch (error) {
    fail(error);
  }
}

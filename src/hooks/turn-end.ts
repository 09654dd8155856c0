// Writes the report and tells the user's commands. The answer holds no context, so the agent is never sent on.
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '../failure.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { keptMessage, keptReply } from '../record/wording.ts';
import { reportMarkdown } from '../report/markdown.ts';
import { headlineOf, reportOf } from '../report/report.ts';
import { copyReport, storeReport } from '../report/write.ts';
import { locate } from '../session/list.ts';
import { type Loaded, loadSession } from '../session/load.ts';
import { saveSession } from '../session/save.ts';
import { keyOf, type Run, type Session } from '../session/session.ts';
import { survey } from '../session/survey.ts';
import { claim } from '../store/claims.ts';
import { hashOf } from '../text/hash.ts';
import { isInsideUserCommand, runUserCommand } from '../user-commands/run.ts';
import { applyingIn } from '../user-commands/scope.ts';

type TurnEnd = HookCall & { moment: 'turnEnd' };

/** A host may write its transcript up to 100 ms after it has called the hook. */
const LAG_MS = 150;
const MOST_WAITS = 5;

/** Waits until the transcript shows the turn's last message, or once if the host named none. */
async function loadWholeTurn({ lastMessage }: TurnEnd, session: Session, run: Run): Promise<Loaded> {
  const awaited = lastMessage && keptReply(lastMessage, run.redact).text;
  for (let waits = 0; ; waits++) {
    const trial: Run = { ...run, problems: [] };
    const loaded = await loadSession(await locate(session), trial);
    await saveSession(loaded, trial);
    const isWhole = awaited ? loaded.state.reply?.text === awaited : waits > 0;
    // Without a store, each try reads the transcript from its start.
    if (isWhole || waits === MOST_WAITS || run.deadline.used > 0.2) {
      run.problems.push(...trial.problems);
      return loaded;
    }
    await delay(LAG_MS);
  }
}

export async function atTurnEnd(call: TurnEnd, session: Session, run: Run): Promise<HookAnswer> {
  const steps = applyingIn(call.folder, run.config.finish);
  if (steps.length === 0 || call.agentId !== undefined || isInsideUserCommand()) return {};
  const loaded = await loadWholeTurn(call, session, run);
  // Twins may find the lagging transcript at different lengths, so the turn is claimed and not the position.
  const moment = `turnEnd-${loaded.record.turn}-${call.ending}-${hashOf(call.lastMessage ?? '')}`;
  if ((await attempt(run.problems, () => claim(keyOf(session), moment))) === false) return {};

  const situation = await survey(loaded, run, call.folder);
  const [lastMessage, error] = [call.lastMessage, call.error].map((text) => text && keptMessage(text, run.redact));
  const report = { ...reportOf(situation), ending: call.ending, error };
  const markdown = reportMarkdown(report);
  const reportPath = await attempt(run.problems, () => storeReport(keyOf(session), markdown));
  for (const { report: path } of steps) {
    if (typeof path === 'string') await attempt(run.problems, () => copyReport(situation.root, path, markdown));
  }

  const input = {
    event: 'finish',
    ending: call.ending,
    host: session.host.name,
    session: session.id,
    project: situation.root,
    headline: headlineOf(report),
    lastMessage: lastMessage || situation.state.reply?.text,
    reportPath,
    markdown,
    report,
  };
  const commands = steps.flatMap(({ command, seconds }) => (command ? { command, seconds } : []));
  await Promise.all(commands.map((command) => runUserCommand(command, situation.root, input, run)));
  return {};
}

// The extension's calls of the hook.
import { asString, type JsonObject } from '../../../text/json.ts';
import type { Feature } from '../../contract/setup.ts';
import { launch, type Settings, safely, TIMEOUT_MS } from '../../shared/plugin/launcher.ts';
import type { PiContext } from './api.ts';

export type Request =
  | { event: 'start' | 'fork' | 'resume' | 'compacting' | 'end' }
  /** Calls with the same `about` get the same brief. */
  | { event: 'compacted'; about: string }
  | ({ event: Feature } & JsonObject);

const NO_ANSWER = 'dogear gave no answer, so briefs and guards may be missing. `dogear doctor` gives the cause.';

export class Link {
  /** Hooks run one at a time, so that each finds what the one before it stored. */
  private queue: Promise<unknown> = Promise.resolve();
  private hangs = false;
  private hasWarned = false;
  private readonly unshown: [text: string, level: 'info' | 'warning'][] = [];

  constructor(private readonly settings: Settings) {}

  /** Waits for the hooks of the last turn, which must not see this one. A launcher that hung gets another chance. */
  async beginTurn(): Promise<void> {
    this.hangs = false;
    await this.queue;
  }

  /** Undefined if dogear could not answer. */
  send(request: Request, context: PiContext): Promise<JsonObject | undefined> {
    // Read now, because a context throws once its session has been replaced.
    const { cwd, mode, sessionManager: session } = context;
    const payload = {
      ...request,
      sessionId: session.getSessionId(),
      transcript: session.getSessionFile(),
      folder: cwd,
    };
    const run = (): Promise<JsonObject | undefined> => safely(() => this.exchange(payload, mode, context));
    // A guard waits for nothing, since tools run side by side.
    if (request.event === 'guard') return run();
    const answer = this.queue.then(run);
    this.queue = answer;
    return answer;
  }

  private async exchange(payload: Request, mode: string, context: PiContext): Promise<JsonObject | undefined> {
    const answer = this.hangs ? undefined : await this.ask(payload, mode);
    // pi clears the screen when a compaction ends, so what is said during one waits for the next call.
    if (payload.event !== 'compacting')
      for (const notice of this.unshown.splice(0)) void safely(async () => context.ui.notify(...notice));
    return answer;
  }

  private async ask(payload: Request, mode: string): Promise<JsonObject | undefined> {
    const started = performance.now();
    const answer = await launch(this.settings, payload, { ...process.env, DOGEAR_PI_MODE: mode });
    // A timer can fire a little early.
    if (performance.now() - started > TIMEOUT_MS * 0.95) this.hangs = true;
    const failed = !answer || answer.failed === true;
    const notice = asString(answer?.notice) ?? (failed && !this.hasWarned ? NO_ANSWER : undefined);
    this.hasWarned ||= failed;
    if (notice) this.unshown.push([notice, failed ? 'warning' : 'info']);
    return failed ? undefined : answer;
  }
}

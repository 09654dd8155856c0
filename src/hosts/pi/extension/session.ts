// What the extension does at each of pi's events. pi makes a new extension for each session.
import { asNumber, asObject, asObjects, asString, type JsonObject } from '../../../text/json.ts';
import { OPENING, textOf } from '../messages.ts';
import type { PiContext } from './api.ts';
import type { Link } from './link.ts';

const BRIEF = 'dogear-brief';

const isAssistant = (entry: JsonObject): boolean => asObject(entry.message).role === 'assistant';
const isOpening = ({ customType }: JsonObject): boolean => customType === OPENING;

/**
 * Names the brief that the conversation needs, if it was compacted. A move in the tree since then gives another name,
 * because the earlier brief may tell of what the user has left behind.
 */
function briefName({ sessionManager }: PiContext): string | undefined {
  const compaction = sessionManager.getBranch().findLast(({ type }) => type === 'compaction');
  if (!compaction) return undefined;
  const newest = sessionManager
    .getEntries()
    .findLast(({ id, parentId }, index, all) => id === compaction.id || parentId !== all[index - 1]?.id);
  return `${asString(compaction.id)} ${asString(newest?.id)}`;
}

export class Session {
  /** The `reason` of `session_start`. */
  reason: unknown;
  private hasBegun = false;
  private brief?: { about: string; answer: Promise<JsonObject | undefined>; failed?: boolean };

  constructor(private readonly link: Link) {}

  /** What dogear has to say before the prompt, if anything. */
  async beforeTurn(context: PiContext): Promise<string | undefined> {
    await this.link.beginTurn();
    if (this.brief?.failed) this.brief = undefined;
    const { sessionManager } = context;
    const [entries, branch] = [sessionManager.getEntries(), sessionManager.getBranch()];
    // Going back to the very start leaves the opening behind, and a handoff cannot be taken twice.
    const lost = branch.some(isAssistant) || branch.some(isOpening) ? undefined : entries.find(isOpening);
    return (await this.begin(context, entries, branch)) ?? asString(lost?.content);
  }

  /** At the first prompt, so that a session which is only opened takes no handoff. */
  private async begin(context: PiContext, entries: JsonObject[], branch: JsonObject[]): Promise<string | undefined> {
    if (this.hasBegun) return undefined;
    this.hasBegun = true;
    // The reason does not tell: `--continue` also says `startup`. A fork from the first prompt has only the opening.
    const isNew = !entries.some((entry) => isAssistant(entry) || isOpening(entry));
    const event = isNew ? 'start' : this.reason === 'fork' ? 'fork' : 'resume';
    if (event === 'resume') {
      // The extension may be installed twice, and pi 0.84 shows the second copy what the first has just sent.
      if (isOpening(branch.at(-1) ?? {})) return undefined;
      // After a move in the tree, the file shows the wrong branch until the prompt is in it.
      if (this.reason === 'reload' || branch.at(-1)?.id !== entries.at(-1)?.id) return undefined;
      // A resume would give a brief that is still owed, and each request would then hold two.
      const about = briefName(context);
      if (about && !(await this.briefFor(about, context))) return undefined;
    }
    return asString((await this.link.send({ event }, context))?.context);
  }

  /** A failed call is not made again in the same turn. */
  private async briefFor(about: string, context: PiContext): Promise<string | undefined> {
    if (this.brief?.about !== about)
      this.brief = { about, answer: this.link.send({ event: 'compacted', about }, context) };
    const { brief } = this;
    const answer = await brief.answer;
    brief.failed = !answer;
    return asString(answer?.context);
  }

  /** pi stores nothing of this, so each request gets the brief again, and the next summary is made without it. */
  async beforeRequest(event: JsonObject, context: PiContext): Promise<JsonObject | undefined> {
    const messages = asObjects(event.messages);
    const summary = messages.find(({ role }) => role === 'compactionSummary');
    const about = summary && briefName(context);
    // The extension may be installed for the user and for the project.
    if (!summary || !about || messages.some(({ customType }) => customType === BRIEF)) return undefined;
    const content = await this.briefFor(about, context);
    if (!content) return undefined;
    const timestamp = asNumber(summary.timestamp) ?? 0;
    const ours = { role: 'custom', customType: BRIEF, content, display: false, timestamp };
    // The kept tail may hold an opening, with a handoff's brief that this one replaces.
    const current = messages.filter((message) => !isOpening(message) || (asNumber(message.timestamp) ?? 0) > timestamp);
    return { messages: current.flatMap((message) => (message === summary ? [message, ours] : message)) };
  }

  /** Also for each call inside a `codemode` script. */
  async beforeTool({ toolName, toolCallId, input }: JsonObject, context: PiContext): Promise<JsonObject | undefined> {
    const answer = await this.link.send({ event: 'guard', tool: toolName, callId: toolCallId, input }, context);
    const reason = asString(answer?.refusal);
    return reason ? { block: true, reason } : undefined;
  }

  /** Nobody waits for this until the next prompt, or the end. A session that is not saved has nothing to report from. */
  afterTurn({ aborted }: JsonObject, context: PiContext): void {
    if (!context.sessionManager.getSessionFile()) return;
    const { stopReason, errorMessage, content } = asObject(
      context.sessionManager.getBranch().findLast(isAssistant)?.message,
    );
    const ending = { stopReason: aborted ? 'aborted' : stopReason, error: errorMessage, lastMessage: textOf(content) };
    void this.link.send({ event: 'finish', ...ending }, context);
  }
}

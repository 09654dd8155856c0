// What the plugin does for both generations: it passes a session's new messages on, and holds dogear's answers.
import { asObject, asString, type JsonObject } from '../../../text/json.ts';
import { type Settings, safely } from '../../shared/plugin/launcher.ts';
import { createdAt, infoOf, isAgentsStep, isAssistant, isUnderWay, settled, subagentsIn } from './messages.ts';
import { callHook, type Payload } from './payload.ts';

/** One generation's API. */
export interface Client {
  /** The session's `info`. */
  session(id: string): Promise<JsonObject>;
  /** Its messages, oldest first. Those before `since` may be left out. */
  history(id: string, since: unknown): Promise<JsonObject[]>;
  notify?(notice: string): Promise<unknown>;
}

type Identity = Pick<Payload, 'sessionId' | 'agentId' | 'folder'>;

interface Tracked {
  /** The newest message that dogear has stored. */
  stored?: unknown;
  /** Version 2 hides a message at the next compaction, so it is held until dogear has stored it. */
  unstored: JsonObject[];
  inTurn?: boolean;
  /** Kept for the end, when the client may no longer answer. */
  identity?: Identity;
  said?: { about: string; answer: Promise<JsonObject | undefined>; failed?: boolean };
}

/** Keeps a payload far below the hook's limit when a long session is seen for the first time. */
const BATCH = 400;

export class Link {
  private readonly sessions = new Map<string, Tracked>();
  /** One hook runs at a time, so that a subagent's last work is stored before its parent's brief is made. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: Client,
    private readonly settings: Settings,
  ) {}

  /** The text for a request: the brief of `compactionId`, or before any compaction the opening notes. */
  async textFor(id: string, compactionId: string | undefined, isNew: boolean): Promise<string | undefined> {
    const session = this.track(id);
    session.inTurn = true;
    const about = compactionId ?? 'opening';
    // A resumed session, new only to this process, gets its earlier text again through `save`, and takes no handoff.
    const event = compactionId ? 'compacted' : isNew ? 'start' : 'save';
    const isResumed = !isNew && !session.said;
    if (session.said?.about !== about) session.said = { about, answer: this.send(id, { event, about }) };
    const { said } = session;
    // If the wait for the answer times out, later requests of this turn do not wait again.
    if (said.failed) return undefined;
    said.failed = true;
    const answer = await said.answer;
    said.failed = !answer || answer.failed === true;
    // An answer that is only repeated does not tell dogear that the session is open again.
    if (isResumed && !said.failed && !answer?.logged) void this.send(id, { event: 'save' });
    return asString(answer?.context);
  }

  /** Why a tool call must not run, if there is a reason. */
  async beforeTool(id: string, call: NonNullable<Payload['call']>): Promise<string | undefined> {
    // An agent that asks dogear about its session should find the turn so far in the answer.
    if (/\bdogear(?:\.cmd)?'? (?:log|status|brief|handoff|report)\b/.test(asString(asObject(call.input).command) ?? ''))
      await this.send(id, { event: 'save' });
    if (!this.settings.features.includes('guard')) return undefined;
    // The guards need only what came before the last compaction, and that is stored already.
    const answer = await callHook(this.settings, {
      ...(await this.identify(id)),
      event: 'guard',
      call,
      messages: [],
    });
    this.tell(answer);
    return asString(answer?.refusal);
  }

  async beforeCompaction(id: string): Promise<void> {
    await this.send(id, { event: 'compacting' });
  }

  async turnEnded(id: string): Promise<void> {
    // Events also come for sessions in other folders, which another instance of the plugin serves.
    const session = this.sessions.get(id);
    if (!session) return;
    session.inTurn = false;
    if (session.said?.failed) session.said = undefined;
    await this.send(id, { event: this.settings.features.includes('finish') ? 'finish' : 'save' });
  }

  /** A client that exits after one prompt may unload the plugin before it reports the end of the turn. */
  async close(): Promise<void> {
    for (const [id, { inTurn }] of this.sessions) if (inTurn) void this.send(id, { event: 'save' });
    await this.queue;
    const mains = [...this.sessions.values()].flatMap(({ identity }) =>
      identity && !identity.agentId ? identity : [],
    );
    await Promise.all(mains.map((main) => callHook(this.settings, { ...main, event: 'end', messages: [] })));
  }

  /** The main conversation that a session belongs to, and the session's own folder. */
  async identify(id: string): Promise<Identity> {
    const info = await this.client.session(id);
    const folder = asString(info.directory ?? asObject(info.location).directory) ?? '';
    const parent = asString(info.parentID);
    return parent
      ? { sessionId: (await this.identify(parent)).sessionId, agentId: id, folder }
      : { sessionId: id, folder };
  }

  private track(id: string): Tracked {
    const session = this.sessions.get(id) ?? { unstored: [] };
    this.sessions.set(id, session);
    return session;
  }

  private send(id: string, request: Pick<Payload, 'event' | 'about'>): Promise<JsonObject | undefined> {
    const answer = this.queue.then(() => safely(() => this.exchange(id, request)));
    this.queue = answer;
    return answer;
  }

  private async exchange(id: string, request: Pick<Payload, 'event' | 'about'>): Promise<JsonObject | undefined> {
    const session = this.track(id);
    const [identity, history] = await Promise.all([this.identify(id), this.client.history(id, session.stored)]);
    const isFirst = !session.identity;
    session.identity = identity;
    // A subagent gets no opening notes.
    if (identity.agentId && request.about === 'opening') return {};
    // After an error, version 1 goes idle twice, and the first time the step does not show it yet.
    if (request.event === 'finish' && isUnderWay(history.at(-1))) return {};
    const visible = settled(history);
    const hidden = session.unstored.filter(
      (message) => visible[0]?.type === 'compaction' && createdAt(message) < createdAt(visible[0]),
    );
    const all = [...hidden, ...visible];
    // A fork's copies of the messages keep their times, so they are older than the session.
    const began = isFirst ? createdAt(await this.client.session(id)) : 0;
    const isFork = all.some((message) => isAssistant(message) && createdAt(message) < began);
    if (isFork && !all.some((message) => isAgentsStep(message) && createdAt(message) >= began))
      await this.storeSubagents(identity.sessionId, all);
    // The last stored message is sent first, so that dogear can tell new messages from undone ones.
    const stored = all.findIndex((message) => infoOf(message).id === session.stored);
    session.unstored = all.slice(Math.max(stored, 0));
    if (request.event === 'save' && !request.about && stored === all.length - 1) return {};

    const pass = async (part: typeof request): Promise<JsonObject | undefined> => {
      const messages = session.unstored.slice(0, BATCH);
      const answer = await callHook(this.settings, { ...identity, ...part, messages });
      if (answer?.logged && messages.length > 0) {
        session.unstored = session.unstored.slice(messages.length - 1);
        session.stored = infoOf(messages.at(-1) ?? {}).id;
      }
      return answer;
    };
    while (session.unstored.length > BATCH) if (!(await pass({ event: 'save' }))?.logged) return undefined;
    const answer = await pass(isFork && request.about === 'opening' ? { ...request, event: 'fork' } : request);
    this.tell(answer);
    return answer;
  }

  /** Kilo copies the subagents' sessions for a fork too, and no event tells of them. */
  private async storeSubagents(sessionId: string, messages: JsonObject[]): Promise<void> {
    for (const id of subagentsIn(messages))
      await safely(
        async () => (await this.identify(id)).sessionId === sessionId && this.exchange(id, { event: 'save' }),
      );
  }

  private tell(answer: JsonObject | undefined): void {
    const notice = asString(answer?.notice);
    if (notice) void safely(async () => this.client.notify?.(notice));
  }
}

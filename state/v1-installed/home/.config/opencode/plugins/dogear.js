// Written by `dogear init`, which replaces it. `dogear uninstall` removes it.
const DOGEAR = {"launcher":"/home/dev/store/bin/dogear","features":["guard"]};
import { spawn } from "node:child_process";
// src/text/json.ts
const EMPTY = {};
function isObject(value) {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
function asObject(value) {
	return isObject(value) ? value : EMPTY;
}
function asObjects(value) {
	return Array.isArray(value) ? value.filter(isObject) : [];
}
function asString(value) {
	return typeof value === "string" ? value : void 0;
}
function asNumber(value) {
	return Number.isFinite(value) ? Number(value) : void 0;
}
/** The parsed value, or undefined when the text is not JSON. */
function parseJson(text) {
	try {
		return JSON.parse(text);
	} catch {
		return;
	}
}
// src/hosts/opencode/plugin/launcher.ts
/** A hook ends by itself before this. */
const TIMEOUT_MS = 2e4;
/** Fields that hold images, whole files or a provider's own data, none of which dogear reads. */
const BULKY = /* @__PURE__ */ new Set([
	"attachments",
	"diffs",
	"filediff",
	"diagnostics",
	"display",
	"preview",
	"native",
	"before",
	"after"
]);
function withoutBulk(key, value) {
	const isMedia = typeof value === "string" && /^data:[\w/+.-]+;base64,/.test(value);
	return BULKY.has(key) || isMedia ? void 0 : value;
}
/** The hook's answer, or undefined if it gave none. The launcher leaves the cause where `dogear status` shows it. */
function launch(launcher, payload) {
	return new Promise((resolve) => {
		const input = JSON.stringify({
			...payload,
			messages: JSON.parse(JSON.stringify(payload.messages, withoutBulk))
		});
		const shell = process.platform === "win32";
		const child = spawn(shell ? `"${launcher}"` : launcher, ["hook", "opencode"], {
			shell,
			detached: !shell,
			stdio: [
				"pipe",
				"pipe",
				"ignore"
			],
			windowsHide: true
		});
		const chunks = [];
		const timer = setTimeout(() => {
			child.kill("SIGKILL");
			finish();
		}, TIMEOUT_MS);
		function finish() {
			clearTimeout(timer);
			const answer = parseJson(Buffer.concat(chunks).toString());
			resolve(isObject(answer) ? answer : void 0);
		}
		child.on("error", finish).on("close", finish);
		child.stdout.on("data", (chunk) => chunks.push(chunk));
		child.stdin.on("error", () => {}).end(input);
	});
}
// src/hosts/opencode/plugin/messages.ts
function infoOf(message) {
	return asObject(message.info ?? message);
}
function timeOf(message) {
	return asNumber(asObject(infoOf(message).time).created) ?? 0;
}
function isAssistant(message) {
	return (infoOf(message).role ?? message.type) === "assistant";
}
function isUnderWay(message) {
	return message !== void 0 && isAssistant(message) && asObject(infoOf(message).time).completed === void 0;
}
/** Without the step that is under way. One that a later step has followed was cut off, and will not change again. */
function settled(messages) {
	const last = messages.findLast(isAssistant);
	return messages.slice(0, last && isUnderWay(last) ? messages.indexOf(last) : void 0).filter(({ type, status }) => type !== "compaction" || status === "completed");
}
// src/hosts/opencode/plugin/link.ts
/** The longest that the agent ever waits for the plugin. The client sets no limit. */
const PATIENCE_MS = 21e3;
/** Keeps a payload far below the hook's limit when a long session is seen for the first time. */
const BATCH = 400;
/** A throw in a hook would fail the user's turn. */
async function safely(work) {
	let timer;
	try {
		return await Promise.race([work(), new Promise((resolve) => timer = setTimeout(resolve, PATIENCE_MS, void 0))]);
	} catch {
		return;
	} finally {
		clearTimeout(timer);
	}
}
var Link = class {
	client;
	settings;
	sessions = /* @__PURE__ */ new Map();
	/** One hook runs at a time, so that a subagent's last work is stored before its parent's brief is made. */
	queue = Promise.resolve();
	constructor(client, settings) {
		this.client = client;
		this.settings = settings;
	}
	/** The text for a request: the brief of `compactionId`, or before any compaction the opening notes. */
	async textFor(id, compactionId, isNew) {
		const session = this.track(id);
		session.inTurn = true;
		const about = compactionId ?? "opening";
		const event = compactionId ? "compacted" : isNew ? "start" : "save";
		if (session.said?.about !== about) session.said = {
			about,
			answer: this.send(id, {
				event,
				about
			})
		};
		const { said } = session;
		if (said.failed) return void 0;
		said.failed = true;
		const answer = await said.answer;
		said.failed = !answer;
		return asString(answer?.context);
	}
	/** Why a tool call must not run, if there is a reason. */
	async beforeTool(id, call) {
		if (/\bdogear'? (?:log|status|brief|handoff|report)\b/.test(asString(asObject(call.input).command) ?? "")) await this.send(id, { event: "save" });
		if (!this.settings.features.includes("guard")) return void 0;
		const answer = await launch(this.settings.launcher, {
			...await this.identify(id),
			event: "guard",
			call,
			messages: []
		});
		this.tell(answer);
		return asString(answer?.refusal);
	}
	async beforeCompaction(id) {
		await this.send(id, { event: "compacting" });
	}
	async turnEnded(id) {
		const session = this.sessions.get(id);
		if (!session) return;
		session.inTurn = false;
		if (session.said?.failed) session.said = void 0;
		await this.send(id, { event: this.settings.features.includes("finish") ? "finish" : "save" });
	}
	/** A client that exits after one prompt may unload the plugin before it reports the end of the turn. */
	async close() {
		for (const [id, { inTurn }] of this.sessions) if (inTurn) this.send(id, { event: "save" });
		await this.queue;
	}
	/** The main conversation that a session belongs to, and the session's own folder. */
	async identify(id) {
		const info = await this.client.session(id);
		const folder = asString(info.directory ?? asObject(info.location).directory) ?? "";
		const parent = asString(info.parentID);
		return parent ? {
			sessionId: (await this.identify(parent)).sessionId,
			agentId: id,
			folder
		} : {
			sessionId: id,
			folder
		};
	}
	track(id) {
		const session = this.sessions.get(id) ?? { unstored: [] };
		this.sessions.set(id, session);
		return session;
	}
	send(id, request) {
		const answer = this.queue.then(() => safely(() => this.exchange(id, request)));
		this.queue = answer;
		return answer;
	}
	async exchange(id, request) {
		const session = this.track(id);
		const [identity, history] = await Promise.all([this.identify(id), this.client.history(id, session.stored)]);
		if (identity.agentId && request.about === "opening") return {};
		if (request.event === "finish" && isUnderWay(history.at(-1))) return {};
		const visible = settled(history);
		const all = [...session.unstored.filter((message) => visible[0]?.type === "compaction" && timeOf(message) < timeOf(visible[0])), ...visible];
		const stored = all.findIndex((message) => infoOf(message).id === session.stored);
		session.unstored = all.slice(Math.max(stored, 0));
		if (request.event === "save" && !request.about && stored === all.length - 1) return {};
		const pass = async (part) => {
			const messages = session.unstored.slice(0, BATCH);
			const answer = await launch(this.settings.launcher, {
				...identity,
				...part,
				messages
			});
			if (answer?.logged && messages.length > 0) {
				session.unstored = session.unstored.slice(messages.length - 1);
				session.stored = infoOf(messages.at(-1) ?? {}).id;
			}
			return answer;
		};
		while (session.unstored.length > BATCH) if (!(await pass({ event: "save" }))?.logged) return void 0;
		const answer = await pass(request);
		this.tell(answer);
		return answer;
	}
	tell(answer) {
		const notice = asString(answer?.notice);
		if (notice) safely(async () => this.client.notify?.(notice));
	}
};
// src/hosts/opencode/plugin/v1.ts
/** Most turns are shorter than this many messages, which spares loading a whole session after each. */
const RECENT = 60;
function clientOf({ client }) {
	return {
		session: async (id) => asObject((await client.session.get({ path: { id } })).data),
		async history(id, since) {
			const recent = asObjects((await client.session.messages({
				path: { id },
				query: { limit: RECENT }
			})).data);
			if (recent.length < RECENT || recent.some((message) => infoOf(message).id === since)) return recent;
			return asObjects((await client.session.messages({ path: { id } })).data);
		},
		notify: (message) => client.tui.showToast({ body: {
			message,
			variant: "info"
		} })
	};
}
async function addText$1(link, sessionID, messages) {
	const [summary] = messages.filter(({ info }) => info.summary === true && info.finish && !info.error).sort((a, b) => timeOf(b) - timeOf(a));
	const target = summary ? messages.find(({ info }) => info.id === summary.info.parentID) : messages[0];
	const text = await link.textFor(sessionID, asString(summary?.info.id), !messages.some(isAssistant));
	if (!text || !target || target.parts.some((part) => part.text === text)) return;
	target.parts.push({
		id: "prt_dogear",
		sessionID,
		messageID: target.info.id,
		type: "text",
		text,
		synthetic: true
	});
}
function hooksForV1(context, settings) {
	const link = new Link(clientOf(context), settings);
	const summarising = /* @__PURE__ */ new Set();
	return {
		"experimental.session.compacting": (input) => safely(async () => summarising.add(input.sessionID)),
		"experimental.chat.system.transform": (input) => safely(async () => summarising.delete(input.sessionID)),
		"experimental.chat.messages.transform": (_input, output) => safely(async () => {
			const id = asString(output.messages[0]?.info.sessionID);
			if (id && !summarising.delete(id)) await addText$1(link, id, output.messages);
		}),
		"shell.env": (input, output) => safely(async () => {
			if (input.sessionID) output.env.OPENCODE_SESSION_ID = (await link.identify(input.sessionID)).sessionId;
		}),
		async "tool.execute.before"(input, output) {
			const refusal = await safely(() => link.beforeTool(input.sessionID, {
				tool: input.tool,
				callId: input.callID,
				input: output.args
			}));
			if (refusal) throw new Error(refusal);
		},
		event: (input) => safely(async () => input.event.type === "session.idle" && link.turnEnded(input.event.properties.sessionID)),
		dispose: () => safely(() => link.close())
	};
}
// src/hosts/opencode/plugin/v2.ts
const TURN_END = /^session\.execution\.(?:succeeded|failed|interrupted)$/;
async function addText(link, client, { sessionID, messages }) {
	const history = await client.history(sessionID, void 0);
	const compaction = history.findLast(({ type, status }) => type === "compaction" && status === "completed");
	const said = await link.textFor(sessionID, asString(compaction?.id), !history.some(isAssistant));
	if (!said) return;
	const text = `\n\n${said}`;
	if (messages.some(({ content }) => content.some((part) => part.text === text))) return;
	const target = messages.find(({ id, role }) => role === "user" && (!compaction || id === compaction.id));
	if (target) return void target.content.push({
		type: "text",
		text
	});
	const later = messages.findIndex(({ id }) => history.some((message) => message.id === id && message !== compaction));
	messages.splice(later < 0 ? messages.length : later, 0, {
		role: "user",
		content: [{
			type: "text",
			text
		}]
	});
}
async function watchTurns(context, link, signal) {
	for await (const { type, data } of context.event.subscribe({ signal })) if (TURN_END.test(type)) safely(() => link.turnEnded(data.sessionID));
}
/** Returns what the client calls when it unloads the plugin. */
async function setUpV2(context, settings) {
	const client = {
		session: async (sessionID) => asObject(await context.session.get({ sessionID })),
		history: async (sessionID) => asObjects(await context.session.context({ sessionID }))
	};
	const link = new Link(client, settings);
	const stop = new AbortController();
	await context.session.hook("context", (request) => safely(() => addText(link, client, request)));
	await context.session.hook("compaction", (request) => safely(() => link.beforeCompaction(request.sessionID)));
	await context.tool.hook("execute.before", async (call) => {
		const refusal = await safely(() => link.beforeTool(call.sessionID, {
			tool: call.tool,
			callId: call.id,
			input: call.input
		}));
		if (refusal) throw new Error(refusal);
	});
	watchTurns(context, link, stop.signal).catch(() => {});
	return async () => {
		await safely(() => link.close());
		stop.abort();
	};
}
// src/hosts/opencode/plugin/index.ts
var plugin_default = {
	id: "dogear",
	server: async (context) => hooksForV1(context, DOGEAR),
	setup: (context) => safely(() => setUpV2(context, DOGEAR))
};
export { plugin_default as default };

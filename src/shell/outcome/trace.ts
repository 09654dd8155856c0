import type { Flow, Step } from '../syntax/step.ts';

// A line is a graph whose nodes each have a way out for success, one for failure and one for being cut
// short. Each fact closes some ways. What holds on every remaining way from start to end is certain.

export type Ending = 'ok' | 'failed' | 'cut';

export interface Fact {
  /** Without a step, the fact is about the whole line. */
  step?: Step;
  /** The endings that are still possible. None means that the step did not run. */
  endings: Ending[];
  ran?: boolean;
}

export interface Fate {
  /** How the step may have ended. None means that it did not run. */
  endings: Ending[];
  ran: boolean;
}

interface Node {
  step?: Step;
  next: Partial<Record<Ending, number>>;
  required?: boolean;
}

interface Targets {
  ok: number | undefined;
  failed: number | undefined;
}

const ENDINGS: Ending[] = ['ok', 'failed', 'cut'];
/** The first nodes are the line's own endings. Every other node leads to earlier ones. */
const END = { ok: 0, failed: 1, cut: 2 };

/** What became of each step. Facts count in their order: one that contradicts those before it is passed over. */
export function trace(flow: Flow, statuses: Map<Flow, boolean>, facts: Fact[]): Map<Step, Fate> {
  let nodes: Node[] = ENDINGS.map(() => ({ next: {} }));
  const start = connect(flow, END, END, nodes, statuses);
  nodes.push({ next: { ok: start } });
  let ends = ENDINGS;
  for (const { step, endings, ran } of facts) {
    const narrowedEnds = step ? ends : ends.filter((ending) => endings.includes(ending));
    const narrowed = nodes.map((node) => (step && node.step === step ? narrow(node, endings, ran) : node));
    if (openWays(narrowed, narrowedEnds).at(-1)?.length) [nodes, ends] = [narrowed, narrowedEnds];
  }
  return fates(nodes, openWays(nodes, ends));
}

function connect(
  flow: Flow,
  to: Targets,
  exit: Targets,
  nodes: Node[],
  statuses: Map<Flow, boolean>,
): number | undefined {
  const status = statuses.get(flow);
  const ok = status === false ? undefined : to.ok;
  const failed = status === true ? undefined : to.failed;
  const link = (
    part: Flow,
    onOk: number | undefined,
    onFailure: number | undefined,
    onExit = exit,
  ): number | undefined => connect(part, { ok: onOk, failed: onFailure }, onExit, nodes, statuses);
  const add = (node: Node): number => nodes.push(node) - 1;
  switch (flow.type) {
    case 'step':
      return add({ step: flow.step, next: { ok, failed, cut: END.cut } });
    case 'sequence':
      return flow.parts.reduceRight(
        (next, part, index) => link(part, next, index === flow.parts.length - 1 ? failed : next),
        ok,
      );
    case 'and':
      return link(flow.left, link(flow.right, ok, failed), failed);
    case 'or':
      return link(flow.left, ok, link(flow.right, ok, failed));
    case 'if': {
      const no = link(flow.no, ok, failed);
      return link(flow.test, link(flow.yes, ok, failed), no);
    }
    case 'not':
      return link(flow.body, failed, ok);
    case 'subshell':
      return link(flow.body, ok, failed, { ok, failed });
    case 'maybe': {
      const after = add({ next: { ok, failed, cut: END.cut } });
      return add({ next: { ok: link(flow.body, after, after), failed: after } });
    }
    case 'exit':
      return add({ next: { ok: flow.ok === false ? undefined : exit.ok, failed: flow.ok ? undefined : exit.failed } });
  }
}

function narrow(node: Node, endings: Ending[], ran: boolean | undefined): Node {
  const way = (ending: Ending): number | undefined => (endings.includes(ending) ? node.next[ending] : undefined);
  const next = { ok: way('ok'), failed: way('failed'), cut: way('cut') };
  return { step: node.step, next, required: node.required || ran };
}

/** For each node, the ways out that lead to one of `ends` and pass every required node. */
function openWays(nodes: Node[], ends: Ending[]): Ending[][] {
  const open: Ending[][] = ENDINGS.map((ending) => (ends.includes(ending) ? [ending] : []));
  let floor = 0;
  for (const { next, required } of nodes.slice(ENDINGS.length)) {
    open.push(ENDINGS.filter((ending) => (next[ending] ?? -1) >= floor && open[next[ending] ?? -1]?.length));
    if (required) floor = open.length - 1;
  }
  return open;
}

function fates(nodes: Node[], open: Ending[][]): Map<Step, Fate> {
  const result = new Map<Step, Fate>();
  const reached = new Set([nodes.length - 1]);
  const isPossible = Boolean(open.at(-1)?.length);
  let furthest = nodes.length - 1;
  for (const [index, { step, next }] of [...nodes.entries()].reverse()) {
    const endings = reached.has(index) ? (open[index] ?? []) : [];
    // A step certainly ran when no open way jumps past it.
    if (step) result.set(step, isPossible ? { endings, ran: furthest >= index } : { endings: ENDINGS, ran: false });
    for (const ending of endings) {
      const target = next[ending] ?? index;
      reached.add(target);
      furthest = Math.min(furthest, target);
    }
  }
  return result;
}

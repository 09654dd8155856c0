import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { listFolder } from '../../disk/files.ts';
import { headOf } from '../../disk/head-and-tail.ts';
import { type Environment, homeOf } from '../../runtime/environment.ts';
import { groupBy, remembering } from '../../text/groups.ts';
import { asText, asTime, type JsonObject } from '../../text/json.ts';
import type { Source } from '../contract/transcripts.ts';

export function configFolder(env: Environment): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude'));
}

// The client's own side jobs are stored as subagents too, and repeat the main conversation.
const SUBAGENT_FILE = /^agent-(?!a(?:compact|prompt_suggestion|side_question)-)(.+)\.jsonl$/;

/** `/.claude/worktrees/`, as it is spelt in the name of a project's folder. */
const WORK_TREES = '--claude-worktrees-';

/** Subagents' files lie in `<session>/subagents/`. Older releases put the files of all sessions beside the main transcripts. */
export function subagentsOf(transcript: string): Source[] {
  const stem = transcript.replace(/\.jsonl$/, '');
  const own = relatedFolders(dirname(transcript)).flatMap((folder) =>
    subagentsIn(join(folder, basename(stem), 'subagents'), { recursive: true }),
  );
  const beside = subagentsIn(dirname(transcript));
  if (beside.length === 0) return own;
  // A project can hold thousands, so files last written before this session began are not opened.
  const start = asTime(firstRecordOf(transcript).timestamp) ?? 0;
  const isOurs = ({ path }: Source): boolean =>
    (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= start &&
    firstRecordOf(path).sessionId === basename(stem);
  return [...own, ...beside.filter(isOurs)];
}

/** The same files as `subagentsOf` gives, from one look into every project's folder. */
export function subagentsInBulk(): (transcript: string) => Source[] {
  const holdersIn = remembering((projects) =>
    groupBy(
      listFolder(projects).flatMap((project) => listFolder(join(projects, project)).map((name) => ({ project, name }))),
      ({ name }) => name,
    ),
  );
  const besideIn = remembering((folder) =>
    groupBy(subagentsIn(folder), ({ path }) => asText(firstRecordOf(path).sessionId)),
  );
  return (transcript) => {
    const [folder, id] = [dirname(transcript), basename(transcript, '.jsonl')];
    const own = (holdersIn(dirname(folder)).get(id) ?? [])
      .filter(({ project }) => isRelated(project, basename(folder)))
      .flatMap(({ project }) => subagentsIn(join(dirname(folder), project, id, 'subagents'), { recursive: true }));
    return [...own, ...(besideIn(folder).get(id) ?? [])];
  };
}

/** A subagent is filed under the work tree that it ran in, and a transcript moves when its session enters one. */
function isRelated(name: string, own: string): boolean {
  const [checkout = own] = own.split(WORK_TREES);
  return (
    name.startsWith(checkout) || (name.includes(WORK_TREES) && own.startsWith(name.slice(0, name.indexOf(WORK_TREES))))
  );
}

function relatedFolders(folder: string): string[] {
  const own = basename(folder);
  const others = listFolder(dirname(folder)).filter((name) => name !== own && isRelated(name, own));
  return [folder, ...others.map((name) => join(dirname(folder), name))];
}

function subagentsIn(folder: string, options?: { recursive: true }): Source[] {
  return listFolder(folder, options).flatMap((name) => {
    const agentId = SUBAGENT_FILE.exec(basename(name))?.[1];
    return agentId ? { path: join(folder, name), agentId } : [];
  });
}

function firstRecordOf(path: string): JsonObject {
  const namesSession = (record: JsonObject): boolean => 'sessionId' in record;
  return headOf(path, namesSession).find(namesSession) ?? {};
}

import { HOSTS } from '../hosts/list.ts';
import { nameOf } from '../text/paths.ts';
import type { DocumentRole } from './key-document.ts';

// Paths here are relative to the project.

const HOST_FOLDERS = HOSTS.map(({ name }) => `.${name}`);
const HOST_INSTRUCTIONS = new Set(
  HOSTS.flatMap(({ instructionFiles }) => instructionFiles.map((path) => nameOf(path).toLowerCase())),
);

/** Folders that hold other things too. Each is listed, and a file in it counts by its name. */
export const MIXED_FOLDERS = [
  '',
  'docs',
  'doc',
  ...HOST_FOLDERS,
  '.github',
  '.ralph',
  'ralph',
  'scripts/ralph',
  '.beads',
  '.taskmaster/tasks',
  'tasks',
];

/** Folders in which every Markdown file, down to a few levels, is a document. */
export const DOCUMENT_FOLDERS = [
  ...['plans', 'specs', 'adr', 'decisions', 'rfcs'].flatMap((name) => [name, `docs/${name}`, `doc/${name}`]),
  ...['plan', 'design', 'adrs', 'prd', 'stories', 'tasks', 'exec-plans', 'superpowers', 'architecture/decisions'].map(
    (name) => `docs/${name}`,
  ),
  ...['.agent', '.agents', '.cursor', ...HOST_FOLDERS].map((folder) => `${folder}/plans`),
  '.kiro/specs',
  '.kiro/steering',
  '.planning',
  '.specify/memory',
  '.taskmaster/docs',
  '_bmad-output',
  'backlog/decisions',
  'backlog/tasks',
  'conductor/tracks',
  'memory-bank',
  'openspec/changes',
  'openspec/specs',
];

const INSTRUCTIONS = /(?:^|\/)(?:agents?|constitution)\.md$|^\.cursorrules$|^\.kiro\/steering\//;
const PLAN_DATA =
  /(?:^|\/)(?:prd\.json|\.beads\/(?:issues|beads)\.jsonl|(?:\.taskmaster\/(?:tasks\/)?|tasks\/)tasks\.json)$/;

const ROLE_WORDS: [DocumentRole, RegExp][] = [
  [
    'plan',
    /(?:^|[^a-z])(?:(?:exec)?plans?|planning|tasks?|todos?|roadmap|progress|backlog|checklist|story|stories|milestones?)(?![a-z])/,
  ],
  ['decision', /(?:^|[^a-z])(?:adrs?|decisions?)(?![a-z])/],
  [
    'spec',
    /(?:^|[^a-z])(?:(?:open)?specs?|specifications?|requirements|prd|design|architecture|proposal|rfcs?)(?![a-z])/,
  ],
];

export function isMarkdown(path: string): boolean {
  return /\.(?:md[xc]?|markdown)$/i.test(path);
}

/** What the path says that a file is. Undefined when it is not a document at all. */
export function roleOf(path: string): DocumentRole | undefined {
  const lowered = path.toLowerCase();
  if (HOST_INSTRUCTIONS.has(nameOf(lowered)) || INSTRUCTIONS.test(lowered)) return 'instructions';
  if (PLAN_DATA.test(lowered)) return 'plan';
  if (!isMarkdown(lowered)) return undefined;
  // The nearest name decides: specs/login/tasks.md is a plan, and plans/login/design.md a spec.
  const [name = '', ...folders] = lowered.split('/').reverse();
  const isDecision = folders.some((folder) => /^(?:adrs?|decisions)$/.test(folder));
  if (isDecision) return 'decision';
  const roles = [name, ...folders].flatMap((part) => ROLE_WORDS.find(([, words]) => words.test(part))?.[0] ?? []);
  return roles[0] ?? 'other';
}

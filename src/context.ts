// Everything that dogear's functions need from outside. Only a hook's or a command's entry point reads the process.

import type { Config } from './config/config.ts';
import { loadConfig } from './config/load.ts';
import type { Project } from './disk/project.ts';
import { projectAt } from './disk/project.ts';
import type { FoldSettings } from './record/calls.ts';
import type { Clock } from './runtime/clock.ts';
import { SYSTEM_CLOCK } from './runtime/clock.ts';
import type { Deadline } from './runtime/deadline.ts';
import { NO_DEADLINE } from './runtime/deadline.ts';
import type { Environment } from './runtime/environment.ts';
import { Problems } from './runtime/problems.ts';
import type { KnownSecrets } from './secrets/known.ts';
import type { Redact } from './secrets/redact.ts';
import { createRedactor } from './secrets/redact.ts';
import { storeHome } from './store/layout.ts';
import { Store } from './store/store.ts';

export interface Context {
  /** Where the person or the agent is. */
  folder: string;
  env: Environment;
  clock: Clock;
  deadline: Deadline;
  store: Store;
  /** The project whose configuration applies. */
  project: Project;
  config: Config;
  /** Masks the built-in shapes of secrets, those of the configuration, and the `secrets`. */
  redact: Redact;
  /** The values that sessions have given away, by session key. Loading a session adds its own. */
  secrets: Map<string, KnownSecrets>;
  problems: Problems;
}

type Surroundings = Omit<Context, 'config' | 'redact' | 'secrets'> & Partial<Pick<Context, 'secrets'>>;

/** Reads the project's configuration. Mistakes in it, and a store from a newer dogear, are added to the problems. */
export async function createContext(surroundings: Surroundings): Promise<Context> {
  const { project, env, deadline, store, problems, secrets = new Map<string, KnownSecrets>() } = surroundings;
  const { config, mistakes } = await loadConfig(project.root, env);
  const formatProblem = store.formatProblem();
  problems.add(...mistakes, ...(formatProblem ? [formatProblem] : []));
  const redact = createRedactor(config.secretPatterns, () => secrets.values());
  return {
    ...surroundings,
    config,
    secrets,
    redact: config.secretPatterns.length ? (text) => deadline.run('Redaction', () => redact(text)) : redact,
  };
}

/** The context of someone who works in `folder` and can wait. */
export function contextAt(folder: string, env: Environment, clock = SYSTEM_CLOCK): Promise<Context> {
  const store = new Store(storeHome(env), clock);
  const project = projectAt(folder);
  return createContext({ folder, env, clock, store, project, deadline: NO_DEADLINE, problems: new Problems() });
}

/** The same context, with the configuration of another project or work tree. */
export async function inProject(context: Context, project: Project): Promise<Context> {
  return project.root === context.project.root ? context : createContext({ ...context, project });
}

/** The same context, with problems that the caller is free to report or to drop. */
export function withOwnProblems(context: Context): Context {
  return { ...context, problems: new Problems() };
}

/** What decides how a transcript is folded into a record. */
export function foldSettingsOf({ redact, config }: Context): FoldSettings {
  return { redact, commands: config.commands };
}

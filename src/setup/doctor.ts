import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '../config/load.ts';
import type { Context } from '../context.ts';
import type { Diagnostic } from '../hosts/contract/setup.ts';
import { HOSTS } from '../hosts/list.ts';
import { gitDiagnostics } from './health/git.ts';
import { checkHost } from './health/host.ts';
import { instructionDiagnostics } from './health/instructions.ts';
import { setupPlaceOf } from './hook-files.ts';

export interface DiagnosticGroup {
  subject: string;
  diagnostics: Diagnostic[];
}

/** Real paths without duplicates, because one instruction file is often a link to another. */
async function instructionPaths({ project: { root }, env }: Context): Promise<string[]> {
  const paths: string[] = [];
  for (const host of HOSTS) {
    const folders = [root, (await host.setup()).configFolder(env)];
    paths.push(...folders.flatMap((folder) => host.instructionFiles.map((name) => join(folder, name))));
  }
  return [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path)))];
}

const FILE_ROLES = { user: 'your own', 'main checkout': "the main checkout's, untracked", project: "this checkout's" };

async function configurationInUse({ project, env }: Context): Promise<Diagnostic[]> {
  const { files } = await loadConfig(project.root, env);
  return files.map(({ path, owner }, index) => ({
    level: 'ok',
    message: `reads ${path} (${FILE_ROLES[owner]}${index > 0 ? '; it wins over the above' : ''})`,
  }));
}

/** Checks the hosts, git, the store, the configuration and the instruction files. Changes nothing. */
export async function diagnose(context: Context): Promise<DiagnosticGroup[]> {
  const hosts = await Promise.all(
    HOSTS.map(async (host) => ({ subject: host.title, ...(await checkHost(host, context)) })),
  );
  const own: Diagnostic[] = [];
  if (!hosts.some(({ attached }) => attached)) {
    own.push({ level: 'problem', message: 'not attached to any agent in this project', fix: 'Run `dogear init`.' });
  }
  const unusable = context.store.formatProblem();
  if (unusable) own.push({ level: 'problem', message: unusable });
  const problems = context.problems.all.filter((problem) => problem !== unusable);
  return [
    ...hosts,
    { subject: 'git', diagnostics: gitDiagnostics(setupPlaceOf(context)) },
    { subject: 'dogear', diagnostics: own },
    {
      subject: 'Configuration',
      diagnostics: [
        ...(await configurationInUse(context)),
        ...problems.map((message): Diagnostic => ({ level: 'problem', message })),
      ],
    },
    { subject: 'Instruction files', diagnostics: (await instructionPaths(context)).flatMap(instructionDiagnostics) },
  ].filter(({ diagnostics }) => diagnostics.length > 0);
}

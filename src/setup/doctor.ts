import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '../config/load.ts';
import type { Diagnostic, SetupPlace } from '../hosts/contract/setup.ts';
import { HOSTS } from '../hosts/list.ts';
import { storeProblem } from '../store/format.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { printable } from '../text/printable.ts';
import { checkHost } from './health/host.ts';
import { instructionDiagnostics } from './health/instructions.ts';
import { currentPlace } from './sites.ts';

interface Section {
  subject: string;
  findings: Diagnostic[];
}

const COLOURS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;
const LABEL_WIDTH = 9;

/** One instruction file is often a link to another, and is looked at once. */
async function instructionPaths({ root, env }: SetupPlace): Promise<string[]> {
  const paths: string[] = [];
  for (const host of HOSTS) {
    const folders = [root, (await host.setup()).configFolder(env)];
    paths.push(...folders.flatMap((folder) => host.instructionFiles.map((name) => join(folder, name))));
  }
  return [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path)))];
}

async function examine(place: SetupPlace): Promise<Section[]> {
  const hosts = await Promise.all(
    HOSTS.map(async (host) => ({ subject: host.title, ...(await checkHost(host, place)) })),
  );
  const own: Diagnostic[] = [];
  if (!hosts.some(({ attached }) => attached)) {
    own.push({ level: 'problem', message: 'not attached to any agent in this project', fix: 'Run `dogear init`.' });
  }
  const unusable = storeProblem();
  if (unusable) own.push({ level: 'problem', message: unusable });
  const { problems } = await loadConfig(place.root);
  return [
    ...hosts,
    { subject: 'dogear', findings: own },
    { subject: 'Configuration', findings: problems.map((message): Diagnostic => ({ level: 'problem', message })) },
    { subject: 'Instruction files', findings: (await instructionPaths(place)).flatMap(instructionDiagnostics) },
  ].filter(({ findings }) => findings.length > 0);
}

function linesOf({ level, message, fix }: Diagnostic): string[] {
  const line = `  ${paint(COLOURS[level], level.padEnd(LABEL_WIDTH))}${printable(message)}`;
  return fix ? [line, `  ${' '.repeat(LABEL_WIDTH)}${paint('dim', fix)}`] : [line];
}

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const sections = await examine(currentPlace());
  const all = sections.flatMap(({ subject, findings }) => findings.map((finding) => ({ subject, ...finding })));
  const problems = all.filter(({ level }) => level === 'problem').length;
  if (problems > 0) process.exitCode = 1;
  if (json) return printJson({ ok: problems === 0, findings: all });
  for (const { subject, findings } of sections) print(paint('bold', subject), ...findings.flatMap(linesOf), '');
  print(problems > 0 ? `${count(problems, 'problem')} to fix.` : 'No problems.');
}

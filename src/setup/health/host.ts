import { loadConfig } from '../../config/load.ts';
import type { Host } from '../../hosts/contract/host.ts';
import type { Diagnostic, SetupPlace } from '../../hosts/contract/setup.ts';
import { lastActivity, newestProblem } from '../../store/activity.ts';
import { launcherProblem } from '../../store/launcher-problem.ts';
import type { JsonObject } from '../../text/json.ts';
import { ago } from '../../text/phrases.ts';
import { type Attachment, forEachSite, readInstalls } from '../attachments.ts';
import { isNeeded, planAttach, whyIgnored } from '../changes.ts';
import { readExact } from '../files.ts';
import { finishDiagnostics, needsFinish } from '../finish.ts';
import { hookCommand } from '../hook-command.ts';
import { valueOfText } from '../json-tree.ts';
import { isInstalled, sitesHere } from '../sites.ts';
import { clientVersion } from './client-version.ts';
import { probe } from './probe.ts';

interface HostHealth {
  attached: boolean;
  findings: Diagnostic[];
}

function initHint(host: Host, scope?: string): string {
  return `Run \`dogear init --host ${host.name}${scope === 'project' ? ' --project' : ''}\`.`;
}

function readSettings(path: string): JsonObject {
  try {
    return valueOfText(readExact(path) ?? '');
  } catch {
    return {};
  }
}

function attachmentDiagnostic(attachment: Attachment): Diagnostic {
  const { host, scope, path, features } = attachment;
  const ignored = whyIgnored(attachment);
  if (ignored) return { level: 'problem', message: ignored };
  if (isNeeded(planAttach(attachment))) {
    const message = `the hooks in ${path} are incomplete, out of date or set up for another DOGEAR_HOME`;
    return { level: 'problem', message, fix: initHint(host, scope) };
  }
  return { level: 'ok', message: `hooks installed in ${path}${features.map((name) => `, with ${name}`).join('')}` };
}

function activityDiagnostics(host: Host): Diagnostic[] {
  const { ranAt, problem: own } = lastActivity(host.name);
  const problem = newestProblem([own, launcherProblem()]);
  const seen: Diagnostic = ranAt
    ? { level: 'ok', message: `last seen running ${ago(ranAt, Date.now())}` }
    : {
        level: 'warning',
        message: 'installed, but not yet seen running',
        fix: `Start a session and send a prompt. If this stays, a flag or a policy keeps ${host.title} from running hooks.`,
      };
  if (!problem) return [seen];
  return [seen, { level: 'warning', message: `last problem, ${ago(problem.at, Date.now())}: ${problem.message}` }];
}

/** Has no findings for a host that is not on this machine. */
export async function checkHost(host: Host, place: SetupPlace): Promise<HostHealth> {
  const setup = await host.setup();
  const { attachments, failures } = readInstalls(await sitesHere(host, place));
  const findings: Diagnostic[] = [];
  failures.push(...forEachSite(attachments, (attachment) => findings.push(attachmentDiagnostic(attachment))));
  findings.push(...failures.map((message): Diagnostic => ({ level: 'problem', message })));

  const inspection = { ...place, files: attachments.map(({ path }) => path), readSettings };
  const plugin = setup.pluginEnabledIn?.(inspection);
  if (plugin) findings.push({ level: 'ok', message: `plugin enabled in ${plugin}` });
  const [first] = attachments;
  if (!first && !plugin) {
    if (isInstalled(setup, place.env)) findings.push({ level: 'warning', message: 'no hooks', fix: initHint(host) });
    return { attached: false, findings };
  }
  const { finish } = (await loadConfig(place.root)).config;
  findings.push(
    ...attachments.flatMap((site) => finishDiagnostics(site, finish, place.root, initHint(host, site.scope))),
  );
  // Never the command as a file has it: a project's settings can come with a cloned repository.
  if (first) findings.push(probe(hookCommand(host.name, setup), setup, place, initHint(host, first.scope)));
  else if (needsFinish(finish, 'project', place.root))
    findings.push({
      level: 'problem',
      message: 'your configuration has "finish", but the plugin has no hook for it',
      fix: initHint(host),
    });
  findings.push(
    ...((await setup.inspect?.(inspection)) ?? []),
    ...clientVersion(setup, place.env),
    ...activityDiagnostics(host),
  );
  return { attached: true, findings };
}

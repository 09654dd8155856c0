import { loadConfig } from '../config/load.ts';
import { Failure } from '../failure.ts';
import { HOSTS } from '../hosts/list.ts';
import { print, remark } from '../terminal/print.ts';
import { forEachSite, planFeature } from './attachments.ts';
import { applyAndReport } from './carry-out.ts';
import { readSite } from './changes.ts';
import { needsFinish } from './finish.ts';
import { installLauncher } from './launcher.ts';
import { currentPlace, hostsNamed, isInstalled, siteOf } from './sites.ts';

export interface SetupOptions {
  host?: string[];
  project?: boolean;
  dryRun?: boolean;
}

export async function init({ host: names, project, dryRun }: SetupOptions): Promise<void> {
  const place = currentPlace();
  const hosts = names ? hostsNamed(names) : HOSTS;
  const candidates = await Promise.all(hosts.map((host) => siteOf(host, project ? 'project' : 'user', place)));
  const sites = candidates.filter(({ setup }) => names || isInstalled(setup, place.env));
  if (sites.length === 0) {
    const choices = HOSTS.map(({ name }) => name).join('|');
    throw new Failure(`No coding agent was found. Install one, or name it: dogear init --host ${choices}`);
  }

  // The launcher comes first: a running client may pick up a new hook at once.
  if (!dryRun) installLauncher();
  const { config, problems } = await loadConfig(place.root);
  for (const problem of problems) remark(`dogear: ${problem}`);
  const failures = forEachSite(sites, (site) => {
    const change = planFeature(readSite(site), 'finish', needsFinish(config.finish, site.scope, place.root));
    applyAndReport(change, 'hooks set up in', dryRun);
  });
  if (failures.length > 0) throw new Failure(failures.join('\n'));
  if (dryRun) return;
  if (project) print('The hooks name a path on this machine, so keep them out of version control.');
  print('`dogear doctor` tests the hooks, and `dogear status` shows what they record.');
}

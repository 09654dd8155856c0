import { Failure } from '../failure.ts';
import { HOSTS } from '../hosts/list.ts';
import { storeHome } from '../store/home.ts';
import { print } from '../terminal/print.ts';
import { printable } from '../text/printable.ts';
import { findAttachments, forEachSite, readInstalls } from './attachments.ts';
import { applyAndReport } from './carry-out.ts';
import { planDetach } from './changes.ts';
import type { SetupOptions } from './init.ts';
import { removeLauncher } from './launcher.ts';
import { currentPlace, hostsNamed, knownSites, siteOf } from './sites.ts';

export async function uninstall({ host: names, project, dryRun }: SetupOptions): Promise<void> {
  const place = currentPlace();
  const hosts = names ? hostsNamed(names) : HOSTS;
  const sites = project ? Promise.all(hosts.map((host) => siteOf(host, 'project', place))) : knownSites(hosts, place);
  const { attachments, failures } = readInstalls(await sites);
  failures.push(...forEachSite(attachments, (site) => applyAndReport(planDetach(site), 'hooks removed from', dryRun)));
  if (failures.length > 0) throw new Failure(failures.join('\n'));
  if (attachments.length === 0) print('There are no hooks to remove.');
  if (dryRun) return;

  const left = await findAttachments(place);
  if (left.attachments.length + left.failures.length > 0) return;
  removeLauncher();
  if (attachments.length > 0) print(`Records and backups stay in ${printable(storeHome())} until you delete it.`);
}

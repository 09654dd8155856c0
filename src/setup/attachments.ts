import { Failure } from '../failure.ts';
import type { Feature, SetupPlace } from '../hosts/contract/setup.ts';
import { HOSTS } from '../hosts/list.ts';
import { planAttach, readSite, type SettingsEdit, type SiteState } from './changes.ts';
import { knownSites, type Site } from './sites.ts';

export type Attachment = SiteState & { features: Feature[] };

export interface Installs {
  attachments: Attachment[];
  /** For each file that could not be read, the cause and the next step. */
  failures: string[];
}

/** Does the work for every site, so that one broken file does not hold up the rest. Returns the failures. */
export function forEachSite<T extends Site>(sites: T[], work: (site: T) => void): string[] {
  return sites.flatMap((site) => {
    try {
      work(site);
      return [];
    } catch (error) {
      if (error instanceof Failure) return [error.message];
      throw error;
    }
  });
}

export function readInstalls(sites: Site[]): Installs {
  const attachments: Attachment[] = [];
  const failures = forEachSite(sites, (site) => {
    const { features, ...state } = readSite(site);
    if (features) attachments.push({ ...state, features });
  });
  return { attachments, failures };
}

/** Wherever dogear is attached: every host, for the user and in any project. */
export async function findAttachments(place: SetupPlace): Promise<Installs> {
  return readInstalls(await knownSites(HOSTS, place));
}

/** The change that adds or removes one feature's hook and keeps the others. */
export function planFeature(site: SiteState, feature: Feature, on: boolean): SettingsEdit {
  const others = (site.features ?? []).filter((present) => present !== feature);
  return planAttach(site, on ? [...others, feature].sort() : others);
}

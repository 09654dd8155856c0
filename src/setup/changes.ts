// A change is worked out first and applied after, so that a dry run and a real one cannot differ.
import { Failure } from '../failure.ts';
import type { Feature } from '../hosts/contract/setup.ts';
import { remove } from '../store/files.ts';
import { launcherPath } from '../store/launcher-path.ts';
import { hashOf } from '../text/hash.ts';
import { missingFolders, readExact, removeIfEmpty, writeSettings } from './files.ts';
import { hookCommand } from './hook-command.ts';
import { backUp, installRecordFor } from './install-records.ts';
import { BadSettings, hasComments } from './json-tree.ts';
import { hookedEvents, withHooks } from './shared-settings.ts';
import type { Site } from './sites.ts';

/** A site as it is now. */
export interface SiteState extends Site {
  /** Undefined when there is no file. */
  text: string | undefined;
  /** Undefined when dogear is not attached. */
  features: Feature[] | undefined;
}

export interface SettingsEdit {
  site: SiteState;
  /** Undefined when the file goes away. */
  text: string | undefined;
  attached: boolean;
}

function naming<T>(site: Site, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof BadSettings)) throw error;
    throw new Failure(`${site.path}, ${error.message}. The file was left as it is; correct it and try again.`);
  }
}

function featuresIn(text: string, { host, setup: { format } }: Site): Feature[] | undefined {
  if (format.kind === 'own') return format.featuresIn(text);
  const events = hookedEvents(text, host.name);
  if (events.length === 0) return undefined;
  return [...new Set(format.hooks.flatMap(({ event, feature }) => (feature && events.includes(event) ? feature : [])))];
}

export function readSite(site: Site): SiteState {
  const text = readExact(site.path);
  return { ...site, text, features: text === undefined ? undefined : naming(site, () => featuresIn(text, site)) };
}

/** Why the host will not run hooks from this file, though we can edit it. */
export function whyIgnored({ host, setup: { format }, path, text = '' }: SiteState): string | undefined {
  if (format.kind === 'own' || format.readsComments || !hasComments(text)) return undefined;
  return `${path} has comments, so ${host.title} ignores the whole file. Remove them for the hooks to run.`;
}

/** Without `features`, those that are there stay. */
export function planAttach(site: SiteState, features: Feature[] = site.features ?? []): SettingsEdit {
  const { format } = site.setup;
  const command = hookCommand(site.host.name, site.setup);
  if (format.kind === 'own') {
    if (site.text !== undefined && !site.features) {
      throw new Failure(`${site.path} was not written by dogear. Rename it and try again.`);
    }
    return { site, attached: true, text: format.content({ launcher: launcherPath(), command }, features) };
  }
  const wanted = format.hooks.filter(({ feature }) => !feature || features.includes(feature));
  return {
    site,
    attached: true,
    text: naming(site, () => withHooks(site.text ?? '', site.host.name, wanted, command)),
  };
}

/** The file from before it held our hooks, provided that nobody else has changed it since. */
function undoOf(site: SiteState): { original?: string } | undefined {
  if (!site.features) return { original: site.text };
  const undo = installRecordFor(site.path).read()?.undo;
  return undo?.written === hashOf(site.text ?? '') ? undo : undefined;
}

export function planDetach(site: SiteState): SettingsEdit {
  const undo = undoOf(site);
  if (undo || site.setup.format.kind === 'own') return { site, attached: false, text: undo?.original };
  return { site, attached: false, text: naming(site, () => withHooks(site.text ?? '', site.host.name, [], '')) };
}

export function isNeeded(change: SettingsEdit): boolean {
  return change.text !== change.site.text;
}

/** Returns the backup's path when an existing file was changed. */
export function applyChange(change: SettingsEdit): string | undefined {
  const { site, text, attached } = change;
  const receipt = installRecordFor(site.path);
  const createdFolders = receipt.read()?.createdFolders ?? missingFolders(site.path);
  const backup = isNeeded(change) && site.text !== undefined ? backUp(site.path, site.text) : undefined;
  if (attached) {
    const before = undoOf(site);
    const undo = before && { original: before.original, written: hashOf(text ?? '') };
    receipt.write({ host: site.host.name, scope: site.scope, path: site.path, createdFolders, undo });
  }
  if (isNeeded(change)) writeSettings(site.path, text);
  if (!attached) {
    remove(receipt.path);
    if (isNeeded(change)) createdFolders.forEach(removeIfEmpty);
  }
  return backup;
}

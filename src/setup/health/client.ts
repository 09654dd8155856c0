// Whether the installed client can run the hooks that are written for it.
import type { Diagnostic, HostSetup } from '../../hosts/contract/setup.ts';
import { type Client, isTooOld, knowsEvent } from '../client.ts';
import type { AttachedHookFile } from '../hook-files.ts';
import { hookedEvents } from '../shared-settings.ts';

export function versionDiagnostic(client: Client, setup: HostSetup): Diagnostic {
  const { path, version } = client;
  const fix = `Install ${setup.program} ${setup.minimumVersion} or later.`;
  if (!version) return { level: 'warning', message: `${path} does not tell its version`, fix };
  if (isTooOld(client, setup))
    return { level: 'problem', message: `version ${version} is too old to deliver a brief`, fix };
  return { level: 'ok', message: `version ${version}` };
}

/** For the events that only later releases know: one that the client may lack, or one that it could now have. */
export function eventDiagnostics(file: AttachedHookFile, client: Client | undefined, fix: string): Diagnostic[] {
  const { host, setup, path, text = '', features } = file;
  if (setup.format.kind === 'own') return [];
  const present = hookedEvents(text, host.name);
  return setup.format.hooks.flatMap((hook): Diagnostic[] => {
    const { event, feature, since } = hook;
    if (!since || present.includes(event) === knowsEvent(client, hook)) return [];
    if (!present.includes(event)) {
      const message = `${path} lacks the ${event} hook, which this version of ${host.title} can run`;
      return !feature || features.includes(feature) ? [{ level: 'warning', message, fix }] : [];
    }
    const risk = `${path} has a ${event} hook. ${host.title} before ${since} does not know that event, and may ignore the whole file`;
    return client?.version
      ? [{ level: 'problem', message: `${risk}. This is ${client.version}`, fix }]
      : [{ level: 'warning', message: `${risk}. Its version here is unknown`, fix }];
  });
}

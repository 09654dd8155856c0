// An edit is planned first and applied after, so that a dry run and a real one cannot differ.

import type { Feature, SharedHook } from '../hosts/contract/setup.ts';
import { Failure } from '../runtime/failure.ts';
import type { Store } from '../store/store.ts';
import { hashOf } from '../text/hash.ts';
import { hookCommand } from './hook-command.ts';
import { type HookFileState, namingFile } from './hook-files.ts';
import { backUp, installRecordFor } from './install-records.ts';
import { missingFolders, removeIfEmpty, writeSettings } from './settings-io.ts';
import { hookedEvents, withHooks } from './shared-settings.ts';

export interface SettingsEdit {
  file: HookFileState;
  /** The new text. Undefined when the file is to be deleted. */
  text: string | undefined;
  /** Whether the new text holds dogear's hooks. */
  attached: boolean;
}

/** Whether a hook's event can be written without harm to the installed client. */
type IsSafe = (hook: SharedHook) => boolean;

/** Without a look at the client, an event that only later releases know is neither added nor removed. */
function asBefore({ text = '', host }: HookFileState): IsSafe {
  return ({ since, event }) => since === undefined || hookedEvents(text, host.name).includes(event);
}

/** Without `features`, the file keeps the features that it has. */
export function planAttach(
  store: Store,
  file: HookFileState,
  features: Feature[] = file.features ?? [],
  isSafe = asBefore(file),
): SettingsEdit {
  const { format } = file.setup;
  const { launcher, dueMarkers } = store.paths;
  const command = hookCommand(file.host.name, file.setup, launcher);
  if (format.kind === 'own') {
    if (file.text !== undefined && !file.features) {
      throw new Failure(`${file.path} was not written by dogear. Rename it and try again.`);
    }
    return { file, attached: true, text: format.content({ launcher, dueMarkers, command }, features) };
  }
  const wanted = format.hooks.filter(({ feature }) => !feature || features.includes(feature)).filter(isSafe);
  return {
    file,
    attached: true,
    text: namingFile(file, () => withHooks(file.text ?? '', file.host.name, wanted, command)),
  };
}

/** The edit that adds or removes one feature's hook and keeps the others. */
export function planFeature(
  store: Store,
  file: HookFileState,
  feature: Feature,
  on: boolean,
  isSafe?: IsSafe,
): SettingsEdit {
  const others = (file.features ?? []).filter((present) => present !== feature);
  return planAttach(store, file, on ? [...others, feature].sort() : others, isSafe);
}

/** The file's text from before it held dogear's hooks. Undefined if someone else has edited the file since. */
function undoOf(store: Store, file: HookFileState): { original?: string } | undefined {
  if (!file.features) return { original: file.text };
  const undo = installRecordFor(store, file.path).read()?.undo;
  return undo?.written === hashOf(file.text ?? '') ? undo : undefined;
}

export function planDetach(store: Store, file: HookFileState): SettingsEdit {
  const undo = undoOf(store, file);
  if (undo || file.setup.format.kind === 'own') return { file, attached: false, text: undo?.original };
  return { file, attached: false, text: namingFile(file, () => withHooks(file.text ?? '', file.host.name, [], '')) };
}

export function isNeeded(edit: SettingsEdit): boolean {
  return edit.text !== edit.file.text;
}

/** Returns the backup's path when an existing file was changed. */
export function applyEdit(store: Store, edit: SettingsEdit): string | undefined {
  const { file, text, attached } = edit;
  const record = installRecordFor(store, file.path);
  const createdFolders = record.read()?.createdFolders ?? missingFolders(file.path);
  const backup = isNeeded(edit) && file.text !== undefined ? backUp(store, file.path, file.text) : undefined;
  if (attached) {
    const before = undoOf(store, file);
    const undo = before && { original: before.original, written: hashOf(text ?? '') };
    record.write({ host: file.host.name, scope: file.scope, path: file.path, createdFolders, undo });
  }
  if (isNeeded(edit)) writeSettings(file.path, text);
  if (!attached) {
    store.files.remove(record.path);
    if (isNeeded(edit)) createdFolders.forEach(removeIfEmpty);
  }
  return backup;
}

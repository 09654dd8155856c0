// What `init`, `uninstall` and `guard` share.

import { structuredPatch } from 'diff';
import { Failure } from '../runtime/failure.ts';
import { createRedactor } from '../secrets/redact.ts';
import { isNeeded, type SettingsEdit } from '../setup/edits.ts';
import { type HookFile, whyIgnored } from '../setup/hook-files.ts';
import type { FileResult, SetupResult } from '../setup/install.ts';
import { paint, print, remark, say } from '../terminal/print.ts';
import { printable } from '../text/printable.ts';

function diffLines({ file, text }: SettingsEdit): string[] {
  // Settings often hold keys, and the line before a new hook shows in the diff because it gains a comma.
  const redact = createRedactor([]);
  const plain = (content?: string): string => (content ? `${redact(printable(content)).trimEnd()}\n` : '');
  const { hunks } = structuredPatch('', '', plain(file.text), plain(text), '', '', { context: 0 });
  return hunks.flatMap(({ newStart, lines }) => [
    paint('dim', `  at line ${newStart}`),
    ...lines.map((line) => paint(line.startsWith('+') ? 'green' : 'red', `  ${line}`)),
  ]);
}

function printHeading({ host, path }: HookFile, what: string): void {
  say(`${paint('bold', host.title)}: ${what} ${printable(path)}`);
}

function printPlanned(edit: SettingsEdit): void {
  printHeading(edit.file, isNeeded(edit) ? 'would change' : 'nothing to change in');
  if (isNeeded(edit)) print(...diffLines(edit));
}

function printApplied(result: FileResult, done: string): void {
  const { file, backup, attached } = result;
  printHeading(file, isNeeded(result) ? done : 'nothing to change in');
  if (backup) say(paint('dim', `  The earlier file is kept as ${backup}`));
  if (!attached) return;
  const ignored = whyIgnored(file);
  if (ignored) remark(ignored);
  if (isNeeded(result)) for (const note of file.setup.notes?.(file.scope) ?? []) say(`  ${note}`);
}

/** Says what was `done` to each file, or in a dry run shows the edits. Then throws if any file failed. */
export function reportEdits({ results, failures }: SetupResult, done: string, dryRun = false): void {
  for (const result of results) {
    if (dryRun) printPlanned(result);
    else printApplied(result, done);
  }
  if (failures.length > 0) throw new Failure(failures.join('\n'));
}

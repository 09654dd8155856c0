import { structuredPatch } from 'diff';
import { createRedactor } from '../secrets/redact.ts';
import { paint, print, remark } from '../terminal/print.ts';
import { printable } from '../text/printable.ts';
import { applyChange, isNeeded, type SettingsEdit, whyIgnored } from './changes.ts';

function diffLines({ site, text }: SettingsEdit): string[] {
  // Settings often hold keys, and the line next to ours changes by a comma.
  const redact = createRedactor([]);
  const plain = (content?: string): string => (content ? `${redact(printable(content)).trimEnd()}\n` : '');
  const { hunks } = structuredPatch('', '', plain(site.text), plain(text), '', '', { context: 0 });
  return hunks.flatMap(({ newStart, lines }) => [
    paint('dim', `  at line ${newStart}`),
    ...lines.map((line) => paint(line.startsWith('+') ? 'green' : 'red', `  ${line}`)),
  ]);
}

/** Applies a change and says what was `done`, or in a dry run only shows it. */
export function applyAndReport(change: SettingsEdit, done: string, dryRun = false): void {
  const { host, setup, scope, path } = change.site;
  const say = (what: string): void => print(`${paint('bold', host.title)}: ${what} ${printable(path)}`);
  if (dryRun) {
    say(isNeeded(change) ? 'would change' : 'nothing to change in');
    if (isNeeded(change)) print(...diffLines(change));
    return;
  }
  const backup = applyChange(change);
  say(isNeeded(change) ? done : 'nothing to change in');
  if (backup) print(paint('dim', `  The earlier file is kept as ${backup}`));
  if (!change.attached) return;
  const ignored = whyIgnored(change.site);
  if (ignored) remark(ignored);
  if (isNeeded(change)) for (const note of setup.notes?.(scope) ?? []) print(`  ${note}`);
}

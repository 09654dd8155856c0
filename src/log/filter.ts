// What `--kind` and `--since` leave of a log.

import { ENTRY_KINDS } from '../record/kinds.ts';

const UNIT_MS = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const SPAN = /^(\d+) ?(?:(m)(?:in(?:ute)?s?)?|(h)(?:ours?)?|(d)(?:ays?)?|(w)(?:eeks?)?)(?: ago)?$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(z|[+-]\d\d:\d\d)?)?$/;

export const KINDS = [...Object.entries(ENTRY_KINDS).flatMap(([kind, { listed }]) => (listed ? kind : [])), 'output'];

export interface Filter {
  kind?: string;
  /** The earliest time that counts. */
  since: number;
}

function startOfDay(now: number, daysBack: number): number {
  const date = new Date(now);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysBack).getTime();
}

/** The time that `text` means. A day starts at local midnight. Undefined for text that is no time. */
export function parseSince(text: string, now: number): number | undefined {
  const typed = text.trim().toLowerCase();
  if (typed === 'today' || typed === 'yesterday') return startOfDay(now, typed === 'today' ? 0 : 1);
  const [, amount, ...letters] = SPAN.exec(typed) ?? [];
  const unit = Object.entries(UNIT_MS).find(([letter]) => letters.includes(letter));
  if (unit) return now - Number(amount) * unit[1];
  const [, day, time = '00:00', zone = ''] = DATE.exec(typed) ?? [];
  // `Date` would take 30 February for 2 March.
  if (!day || !new Date(day).toJSON()?.startsWith(day)) return undefined;
  const at = Date.parse(`${day}T${time}${zone.toUpperCase()}`);
  return Number.isNaN(at) ? undefined : at;
}

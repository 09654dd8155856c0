// A value becomes an entry when the agent uses what a call has printed.
import type { Redact } from '../../secrets/redact.ts';
import type { Topic } from '../../shell/lessons/places.ts';
import { asksForSecrets, valuesIn } from '../../shell/lessons/values.ts';
import { checksumOf } from '../../text/checksum.ts';
import type { Entry, Stamp } from '../entry.ts';
import { keptLine } from '../wording.ts';
import { countUse, type Learning } from './memory.ts';

const MAKES = /^[^';]*(?<![a-z])(?:create|new|add|start|submit|deploy)(?![a-z])/;
const SCANNED_OUTPUT = 6000;
const SCANNED_USE = 2000;
const SHORT_OUTPUT = 800;
const FEW_VALUES = 4;
const MOST_VALUES = 40;
const MOST_SOURCES = 30;
const REPLY_WITHIN = 10;

/** What somebody wrote in a ticket or a comment may mention anything. */
const PROSE_FIELD = /"(?:description|body)": ?"(?:[^"\\]|\\.)*/g;
/** Without a label it is likelier to be an amount. */
const SMALL_NUMBER = /^\d{1,5}$/;

function isPrintedBy({ printed }: Learning['sources'][number], key: string): boolean {
  return printed.includes(` ${key}=`);
}

/** `given` is what the call was given, since to repeat that is not to return it. `command` words the call for the record. */
export function notePrinted(
  learning: Learning,
  output: string,
  given: string,
  command: () => string,
  at: number,
): void {
  const all = valuesIn(output.slice(0, SCANNED_OUTPUT).replace(PROSE_FIELD, '')).filter(
    ({ value, label, wordy }) =>
      (!wordy || output.length < SHORT_OUTPUT) && (label || !SMALL_NUMBER.test(value)) && !given.includes(value),
  );
  const fresh = all
    .slice(0, MOST_VALUES)
    .map(({ value, label = '' }) => ({ key: checksumOf(value), label }))
    .filter(
      ({ key }) =>
        !learning.values.some((known) => known.key === key) &&
        !learning.sources.some((source) => isPrintedBy(source, key)),
    );
  if (fresh.length === 0) return;
  const text = command();
  if (asksForSecrets(text)) return;
  const printed = fresh.map(({ key, label }) => ` ${key}=${label}`).join('');
  if (
    learning.sources.push({
      command: text,
      at,
      call: learning.calls,
      printed,
      few: (all.length <= FEW_VALUES && output.length < 2 * SHORT_OUTPUT) || MAKES.test(text),
    }) <= MOST_SOURCES
  )
    return;
  // A listing can be asked for again.
  learning.sources.splice(
    Math.max(
      0,
      learning.sources.slice(0, MOST_SOURCES / 2).findIndex(({ few }) => !few),
    ),
    1,
  );
}

/** The entries for the printed values in a call's arguments, or with `isProse` in a reply. */
export function valuesUsed(learning: Learning, whole: string, isProse: boolean, stamp: Stamp, redact: Redact): Entry[] {
  // Most replies follow no call that returned anything, and need not be read.
  const isWorthReading = isProse
    ? learning.sources.some(({ few, call }) => few && learning.calls - call < REPLY_WITHIN)
    : learning.sources.length + learning.values.length > 0;
  if (!isWorthReading) return [];
  const text = whole.slice(0, SCANNED_USE);
  const used = valuesIn(text).flatMap(({ value, wordy }) => {
    const key = checksumOf(value);
    const known = learning.values.find((tally) => tally.key === key);
    const source = known ? undefined : learning.sources.find((own) => isPrintedBy(own, key));
    // A reply goes through what a listing held, and is full of words with hyphens.
    if (!(known || source) || (isProse && !known && (wordy || !source?.few))) return [];
    const label = source?.printed.split(` ${key}=`)[1]?.split(' ', 1)[0] || undefined;
    return {
      value,
      wordy,
      fresh: { key, uses: 0, source: source?.command, printedAt: source?.at, label, listed: source && !source.few },
    };
  });
  // An address has its ids in it.
  const widest = used.filter(
    ({ value }) =>
      !used.some((other) => other.value !== value && other.value.includes('://') && other.value.includes(value)),
  );
  return widest.flatMap(({ value, wordy, fresh }): Entry[] => {
    const tally = countUse(learning.values, fresh, learning.calls, wordy ? 2 : 1);
    if (!tally || !redact(text).includes(value) || redact(value) !== value) return [];
    const { uses, source, printedAt, label, listed } = tally;
    return [{ kind: 'value', ...stamp, value: keptLine(value, redact), uses, source, printedAt, label, listed }];
  });
}

export function topicUsed(
  learning: Learning,
  { what, number, repository }: Topic,
  stamp: Stamp,
  redact: Redact,
): Entry[] {
  const value = `${what === 'merge request' ? '!' : '#'}${number}`;
  const fresh: Learning['values'][number] = { key: value, uses: 0, label: what };
  const tally = countUse(learning.values, fresh, learning.calls, 1);
  if (!tally) return [];
  return [
    {
      kind: 'value',
      ...stamp,
      value,
      uses: tally.uses,
      label: tally.label,
      repository: repository && keptLine(repository, redact),
    },
  ];
}

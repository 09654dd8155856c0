// The words of a text that may be an id, a number or an address by which something is found again.
import { namesSecretFile } from '../../secrets/output.ts';

export interface Value {
  value: string;
  /** The word that stands before it, such as `port` or `run_id`. */
  label?: string;
  /** It has no digit, so it may as well be an ordinary word. */
  wordy: boolean;
}

const VALUE = /https?:\/\/[^\s"'`<>()[\]{}\\|,]+|(?<![\w.$@%-])\w+(?:[-.]\w+)+|(?<![\w.$@%-])\w*\d\w*/g;
const LABEL = /(?<![\w-])([A-Za-z][A-Za-z_]{1,23})["']?(?: ?[:=] ?| )["'#]?$/;
const NAMING_LABEL = /(?:id|port|number|job|run|session|issue|task|ticket|container|pod|build|deployment|process)$/i;
const CONFIDENTIAL =
  /secret|token|passw|passphrase|credential|bearer|cookie|(?<![a-z])(?:keys?|auth|otp|pin|vault|rand|uuidgen|login)(?![a-z])|api_?key/i;
/** Trackers call this a key. */
const TICKET = /^[A-Z]{2,10}-\d{1,6}$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A date, a version, an amount, a file's name, a name from code, or a commit's hash, of which git keeps track. */
const ORDINARY =
  /^(?:19|20)\d\d(?:-\d\d){0,2}$|^\d{4}-\d\d-\d\dT\d\d$|^v?\d+(?:\.\d+)+|^\d+(?:-\d+|[a-zA-Z]{1,3})$|^\d{1,2}0{2,}$|\.[A-Za-z]\w*$|^[A-Za-z_]+\d{1,3}[A-Za-z_]*$|^(?=.*[a-f])[\da-f]{7,10}$/;
/** A long run of letters and digits may be a key that no pattern knows. */
const OPAQUE = /(?=[A-Za-z]{0,19}\d)(?=\d{0,19}[A-Za-z])[A-Za-z\d]{20}/;
const SHORTEST = 4;
const LONGEST = 120;

/** Whether what a call prints is likely to be a credential. */
export function asksForSecrets(call: string): boolean {
  return CONFIDENTIAL.test(call.replace(/'[^']* [^']*'/g, '')) || namesSecretFile(call);
}

function isFit(value: string): boolean {
  if (value.length < SHORTEST || value.length > LONGEST || OPAQUE.test(value)) return false;
  // What follows the path of an address may be a signature.
  return value.includes('://') ? !/[?@$]/.test(value) : UUID.test(value) || !ORDINARY.test(value);
}

/** An address is followed by the ids in it: its port, and the last part of its path. */
export function valuesIn(text: string): Value[] {
  const found = new Map<string, Value>();
  const add = (value: string, label?: string): void => {
    if (!found.has(value) && isFit(value)) found.set(value, { value, label, wordy: !/\d|:\/\//.test(value) });
  };
  for (const { 0: word, index } of text.matchAll(VALUE)) {
    if (word.length < SHORTEST || found.has(word)) continue;
    const isAddress = word.includes('://');
    if (!isAddress && !isFit(word)) continue;
    const before = text.slice(Math.max(0, index - 40), index);
    if (!TICKET.test(word) && CONFIDENTIAL.test(before.slice(before.lastIndexOf('\n') + 1))) continue;
    if (isAddress) {
      const address = word.replace(/[.:;!*/]+$/, '');
      add(address);
      add(/^\w+:\/\/[^/]+:(\d+)/.exec(address)?.[1] ?? '', 'port');
      for (const [, id = ''] of address.replace(/[?].*/, '').matchAll(/[/_-](\d{4,}|[\da-f-]{36})(?=[/#]|$)/g)) add(id);
      add(/^\w+:\/\/[^/]+(?=\/)/.exec(address)?.[0] ?? '');
    } else {
      const label = LABEL.exec(before)?.[1];
      // The parts of a path are found again with the path.
      const isInPath = before.endsWith('/') || text[index + word.length] === '/';
      if (!isInPath || /^\d+$/.test(word) || UUID.test(word))
        add(word, label && NAMING_LABEL.test(label) ? label : undefined);
    }
  }
  return [...found.values()];
}

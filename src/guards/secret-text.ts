// Tells secrets from plain settings by a file's text, where its name leaves that open.
import type { Secrecy } from '../secrets/files.ts';
import type { Redact } from '../secrets/redact.ts';

/** `PORT=3000`, `region = eu`, `host: db` or `"id": 7`. The value must be on this line. */
const SETTING = /^\s*(?:#|(?:export )?[\w.-]+ *=|"?[\w.-]+"?: +[^\s{[|>])/;
/** A name that promises a secret, or a value too long and unbroken to be a word, host or number. */
const SUSPECT = /key|token|secret|pass|pwd|auth|cred|salt|private|jwt|dsn|[=:].*[\w+-]{16}/i;
const LONGEST_SETTING = 300;

const PLACEHOLDER = /\{\{.*\}\}|\$\{.*\}|<%.*%>/;
const MANIFEST_KIND = /^kind: *["']?(\w+)/gm;
const MANIFEST_DATA = /^(?:data|stringData):.*(?:\n(?:[ \t#].*)?$)*/gm;
const PIPELINE_OR_SCHEMA = /^(?:jobs|stages|steps|repos|openapi):|^\s*(?:- )?(?:hosts|script):|"\$schema":/m;

export function isPlainSetting(line: string, redact: Redact): boolean {
  if (line.trim() === '') return true;
  return line.length < LONGEST_SETTING && SETTING.test(line) && !SUSPECT.test(line) && redact(line) === line;
}

/** False for a key, or a value of several lines, which would survive a cut at `=`. */
export function isOnlyAssignments(lines: string[]): boolean {
  return lines.every((line) => /^\s*(?:$|#|\[.*\]$|(?:export )?[\w.-]+ *=)/.test(line));
}

/** `text` is undefined for a file that is not here or cannot be read. */
export function holdsSecrets(secrecy: Secrecy, text: string | undefined, redact: Redact): boolean {
  if (text === undefined) return secrecy !== 'often plain';
  switch (secrecy) {
    case 'secret':
      return true;
    case 'pem':
      return !text.includes('-----BEGIN ') || /-----BEGIN (?!CERTIFICATE|(?:RSA )?PUBLIC KEY|X509 CRL)/.test(text);
    case 'settings':
      return !text.split('\n').every((line) => isPlainSetting(line, redact));
    default:
      return dataHoldsSecrets(secrecy, text, redact);
  }
}

function dataHoldsSecrets(secrecy: Secrecy, text: string, redact: Redact): boolean {
  const spelt = text
    .split('\n')
    .filter((line) => !PLACEHOLDER.test(line.slice(0, LONGEST_SETTING)))
    .join('\n');
  // Of Kubernetes' manifests only a Secret has the values. The others refer to one, or hold it encrypted.
  const kinds = Array.from(text.matchAll(MANIFEST_KIND), ([, kind]) => kind);
  if (kinds.length > 0 && /^apiVersion:/m.test(text) && !kinds.some((kind) => kind === 'Config' || kind === 'List'))
    return (
      kinds.includes('Secret') && (spelt.match(MANIFEST_DATA) ?? []).some((data) => /: +(?!""|''|\{\})\S/.test(data))
    );
  const isCode = secrecy === 'often plain' || spelt !== text || PIPELINE_OR_SCHEMA.test(text);
  return !isCode || redact(spelt) !== spelt;
}

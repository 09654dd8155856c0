// Whether the text beside a name such as `password` is the secret itself, or only code or prose about one.

const REFERENCE =
  /^(?:\\?\$(?:[{(]|[A-Z_][A-Z\d_]*(?![a-z])|[a-z_][A-Za-z_]*(?!\w)|\d$)|%\w+%|%[sv(]|#?\{|[<[(][\w .|,&$"'-]*(?:[>\])<[(]|$)|[~.]{0,2}\/[\w.-]+\/[\w./-]*$|[~.]{1,2}\/|(?:https?|op|arn|file):)/;
const PLACEHOLDER =
  /^(?:[\W_]+$|x{3,}$|your[\w-]*$|redacted|(?:true|false|null|nil|none|undefined|yes|no|on|off|include|omit|same-origin|inherit|read|write|str|string|number|int|bool|boolean|any|unknown|bytes|text|required|optional)\W*$)|(?:\.\.\.|…)$/i;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z\d]+)+$/;
const EXPRESSION =
  /^[&*!@]?[A-Za-z_][\w:]*(?:[?!]?\.[A-Za-z_]\w*|->\w+)*(?:!?\((?:[\w.&*$]*(?:\)|$)|[\w.]+[([])|[[<][\w.]*(?:[\]>]|$))|^[&*]?[A-Za-z_]+(?:[?!]?\.[A-Za-z_]+\d?)+\W*$/;
const TYPE_NAME = /^(?:&?\[|(?:[A-Z][a-z]+\d{0,5}){1,5}(?:Array|Buffer|Key|String|Str|Bytes)\W{0,4}$)/;
const SECRET_WORD = /pass|pwd|secret|token|key|credential/i;
const PASSWORD_NAME = /(?:password|passwd|passphrase|passcode|[_.-]pass|[_.-]pwd?)$/i;
const CREDENTIAL_NAME =
  /secret|(?:api|access|private|account|master|auth)[ _-]?key|(?:\w_token|(?:access|auth|api|refresh|bot)[_-]?token)$/i;
const HARMLESS_KEY = /public|cache|primary|sort|idempotency/i;
const SETTINGS_LOOKUP = /env|config|settings|secrets|self\.|\($|\(\)/i;
/** Words that follow "password" in ordinary sentences. */
const PROSE =
  /^(?:[a-z]+(?:ed|ing|ly|ble|ive|ion|ent|ect|ory|al|less)|a|an|the|and|or|to|is|are|as|in|if|for|from|with|when|that|but|not|so|on|of|via|was|has|can|will|must|should|instead|flags?|options?|arg|argument|parameter|value|wrong|empty|blank|invalid|valid|weak|strong|long|short|set|unset|reset|hidden|shown|fine|okay|good|right|same|gone|lost|safe|secure|null|here|there|below|above|known|broken|public|private|plaintext|stale)$/i;

/** A value that is written out, and not a variable, a placeholder or a path. */
export function isLiteral(value: string): boolean {
  return !REFERENCE.test(value) && !PLACEHOLDER.test(value) && !VARIABLE_NAME.test(value);
}

/** Has a long run that mixes letters with digits, or changes case too often to be made of words. */
export function looksGenerated(value: string): boolean {
  return value.split(/[^A-Za-z\d]/).some((run) => {
    if (run.length < 8) return false;
    if (/\d/.test(run)) return /[A-Za-z]/.test(run) && !/^(?:[A-Z]?[a-z]{3,}\d{0,2}(?![a-z]))+$/.test(run.slice(0, 60));
    return (run.match(/[a-z][A-Z]/g)?.length ?? 0) * 5.5 > run.length && /[A-Z]{2}/.test(run);
  });
}

function looksLikePassword(value: string): boolean {
  const bare = value.replace(/[.,:;?!)*]{1,9}$/, '');
  return bare.length >= 5 && /^[!-~]+$/.test(bare) && /\d|\w[!@#$%^&*+]\w/.test(bare) && !EXPRESSION.test(bare);
}

function isCode(value: string, sign: string): boolean {
  return EXPRESSION.test(value) || (sign.startsWith(':') && TYPE_NAME.test(value));
}

/** For `name = value` and its spellings. `indent` is there when the name opens its line, as in YAML. */
export function isAssignedSecret(value: string, groups: Partial<Record<string, string>>): boolean {
  const { name = '', sign = '', quote, indent } = groups;
  if (!isLiteral(value) || /^[\s,;)]/.test(value)) return false;
  const isPassword = PASSWORD_NAME.test(name) || name === 'Pwd';
  const isCertain = isPassword || CREDENTIAL_NAME.test(name);
  // In a shell or an env file, dots and brackets are part of the value.
  const isVariable = isCertain && sign === '=' && !/[a-z]/.test(name);
  if (!quote && isCode(value, sign) && (!isVariable || SETTINGS_LOOKUP.test(value))) return false;
  if (isVariable) return isPassword || !/^\d{1,6}$/.test(value);

  // A bare `token`, `key` or `pass` means many things, so there the value has to speak for itself.
  if (!isCertain) return !/\s/.test(value) && !HARMLESS_KEY.test(name) && looksGenerated(value);
  if (quote && /\s/.test(value)) return isPassword && !SECRET_WORD.test(value);
  if (quote) return value.toLowerCase() !== name.toLowerCase() && (isPassword || value.length >= 6);
  if (looksGenerated(value) || looksLikePassword(value)) return true;
  const isSetting = sign === '=' || (indent !== undefined && sign.startsWith(':'));
  return isSetting && /^[a-z][a-z-]{3,}$/.test(value) && !SECRET_WORD.test(value) && !PROSE.test(value);
}

/** For a word in a place where prose is rare, such as after `--password`. */
export function isLikelySecret(value: string): boolean {
  const isProse = /^[A-Z]+\W*$/.test(value) || PROSE.test(value.replace(/\W{1,9}$/, ''));
  return value.length >= 4 && isLiteral(value) && !isProse && !EXPRESSION.test(value);
}

/** Words by which a form speaks of a password. */
const FORM_WORD =
  /\b(?:must|should|cannot|not|too|required|invalid|incorrect|enter|forgot|reset|show|hide|confirm|characters?|field|input|label|hash(?:ed)?)\b/i;

/** For quoted words that follow "password". */
export function isPassphrase(value: string): boolean {
  return isLikelySecret(value) && !SECRET_WORD.test(value) && !FORM_WORD.test(value) && !TERM.test(value);
}

/** Technical names and measures with digits in them. */
const TERM =
  /^(?:sha|argon|base|utf|aes|pbkdf|ed|oauth|[rhe]s|v|md|rfc|iso|x|rsa|secp|ecdsa|bcrypt|chacha|blake|http|tls|ipv|u?int|float|bytes|node|python|cve|bip|eip|pkcs|web|auth|fido|ec)-?\d+[a-z]{0,2}\d?$|^[a-z]\d\d?[a-z]{1,2}$|^\d+(?:[a-z]{1,2}|min|sec|days?|bits?|chars?|bytes?|fa|password)$/i;
const PLACE =
  /^[-#@.~/]|:\/\/|\/.*\/|\/$|::|@[\w-]+\.[a-z]|@v?\d+\.\d|\.[a-z]{1,5}(?::\d[\d:-]*)?$|^[\w.-]+:\d+$|^\d{4}-\d\d-\d\d|^[\w.-]+=[^=]|\d\.\d/;
/** `getToken2`, `TestRefund2Cents`, `V2Session`: a number between words, or a small one after several. */
const IDENTIFIER =
  /^[A-Za-z]?[a-z]+(?:(?:V?\d{1,3})?[A-Z]{1,4}[a-z]{2,}|By|To|Of|Is|In|On)+(?:V?\d|256|32|64|[A-Z]{2,4})?$|^[A-Za-z][a-z]+V\d$/;

/** Several words, code, a pattern, a key to press, or a value that was masked already. */
const NOTATION =
  /[^!-~¡-ӿ]|^(?:secrets|env|vars)\.|\.[a-z]{3,}[A-Z][a-z]{2}|^[&*!+]\D*$|\{\w*\}|\$\{|%[sdv]\b|\w<\w|\[[\w-]*\]|\w\.[A-Z]\w*\(|\*{3}|^(?:[Cc]trl|[Aa]lt|[Ss]hift|[Cc]md)\+|…/;

/** A term, an identifier, or plain parts joined as in `db-creds-v2` and `PROJ-123`. */
function isName(value: string): boolean {
  if (TERM.test(value)) return true;
  if (value.length > 60) return false;
  const parts = value.split(/[-_./:]+/);
  const isPart = (part: string): boolean =>
    /^(?:[A-Za-z]*|\d+[a-z]{0,4}|[A-Za-z]{1,4}\d{1,3}[a-z]{0,2})$/.test(part) || TERM.test(part);
  const hasYear = parts.length === 2 && /^[A-Z][a-z]+$/.test(parts[0] ?? '') && /^\d{3}/.test(parts[1] ?? '');
  return (parts.length > 1 && parts.every(isPart) && !hasYear) || IDENTIFIER.test(value);
}

/** `blue7Horse`, which only its place tells from an identifier. */
export function isWordsWithDigits(value: string): boolean {
  return /\d/.test(value) && value.length <= 60 && IDENTIFIER.test(value) && !TERM.test(value);
}

/**
 * How much a word looks like a credential, whatever stands beside it.
 * - `strong`: generated, or a mix of cases, digits and signs that names do not have.
 * - `weak`: a word with digits, such as `hunter2`, which could as well be a user or a host.
 */
export function strengthOf(value: string): 'strong' | 'hex' | 'weak' | 'digits' | 'none' {
  if (value.length < 5 || !/[\d!@#$%^&*+]|[a-z][A-Z]{2}/.test(value) || !isLiteral(value)) return 'none';
  if (/^\d+$/.test(value)) return 'digits';
  if (/^[\da-f]{7,}$|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) return 'hex';
  if (!/[A-Za-zА-я]/.test(value) || EXPRESSION.test(value) || NOTATION.test(value)) return 'none';
  const isEncoded = /^(?=.*[A-Z].*[A-Z])(?=.*[a-z])[A-Za-z\d][A-Za-z\d+/]{23,}=*$/.test(value) && looksGenerated(value);
  if (!isEncoded && (PLACE.test(value) || isName(value))) return 'none';
  const [hasDigit, hasSign] = [/\d/.test(value), /[\w][!@#$%^&*+]+\w/.test(value) || /\d!$/.test(value)];
  const hasCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  if (looksGenerated(value) || (value.length >= 8 && hasDigit && (hasSign || hasCases))) return 'strong';
  return hasDigit || hasSign ? 'weak' : 'none';
}

/** Whether a masked value is odd enough to be masked wherever it turns up. `postgres` and `test-secret` are not. */
export function isDistinctive(value: string): boolean {
  if (value.length < 6 || value.length > 200 || /[\r\n]|\[redacted\]/.test(value)) return false;
  const strength = strengthOf(value);
  if (strength === 'digits') return value.length >= 8;
  if (strength !== 'none' || (isWordsWithDigits(value) && !SECRET_WORD.test(value))) return true;
  // A phrase of several words is as rare as a generated value, unless it only describes itself.
  const isPhrase = /^[A-Za-z\d]+(?:[- ][A-Za-z\d]+){2,}$/.test(value) && value.length >= 14;
  return (
    (isPhrase || /^[a-z]{4,}[-_]\d{2,}$/i.test(value)) &&
    !SECRET_WORD.test(value) &&
    !/test|example|dev|local/i.test(value)
  );
}

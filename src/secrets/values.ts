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
const NAME_OR_NUMBER =
  /^[^A-Za-z]*$|^\d+[a-z-]+\W*$|^(?:sha|argon|base|utf|aes|pbkdf|ed|oauth|[rh]s|v)-?\d|[/=:]|\.[a-z]{1,4}\b/i;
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

/** In a sentence, a plain word after "password" or "token" is just the next word. */
export function isSpokenSecret(value: string): boolean {
  return isLiteral(value) && !NAME_OR_NUMBER.test(value) && looksLikePassword(value);
}

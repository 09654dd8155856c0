import { isAssignedSecret, isLikelySecret, isLiteral, isPassphrase, looksGenerated, strengthOf } from './values.ts';
import { PASSWORD_WORDS } from './words.ts';

// Every repetition here is bounded, or can start only once in a run of its characters: time stays linear.
export interface SecretShape {
  /** A cheap test that spares most texts the cost of compiling and running `pattern`. */
  hint?: RegExp;
  /** Global. The secret is the group `secret` (which needs the `d` flag), or else the whole match. */
  pattern: RegExp;
  accept?: (secret: string, groups: Partial<Record<string, string>>) => boolean;
}

/** The prefixes that vendors give their tokens. Each is followed by 16 or more token characters. */
const VENDOR_PREFIXES = [
  'gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt|cbt|oas|ft|agent)-|ATATT3|ATCTT3|ATBB', // GitHub, GitLab, Atlassian
  'sk-|gsk_|xai-|pplx-|hf_|r8_|nvapi-|tvly-|pcsk_|lsv2_(?:pt|sk)_', // model providers
  'AIza|GOCSPX-|ya29\\.|1//0', // Google
  '[sr]k_(?:live_|test_)?|whsec_|sq0(?:atp|csp)-|shp(?:at|ca|pa|ss)_', // Stripe, Square, Shopify
  'xox[a-z](?:\\.xox[a-z])?-|xapp-|SG\\.[\\w-]{16,32}\\.|xkeysib-', // Slack, SendGrid, Brevo
  'npm_|pypi-|rubygems_|dckr_(?:pat|oat)_|CLOJARS_|AKCp', // package registries
  'do[opr]_v1_|hv[sbr]\\.|dp\\.(?:pt|ct|sa|st(?:\\.\\w{1,30})?)\\.|pul-|\\w{14}\\.atlasv1\\.|tskey-|ops_ey', // infrastructure
  'sbp_|sb_secret_|pscale_(?:tkn|pw|oauth)_|nfp_|fm2_|fo1_|HRKU-|vc[pk]_|CCIPAT_|bkua_', // hosting and CI
  'gl(?:c|sa)_|sntry[su]_|NRAK-|sq[apu]_|phx_|PMAK-|lin_api_|ntn_|figd_|AGE-SECRET-KEY-', // developer tools
].join('|');

const FIXED_TOKENS = [
  '(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\\b', // AWS key id
  '(?:SK|key-|dapi)[0-9a-f]{32}\\b|[0-9a-f]{32}-us\\d\\d?\\b', // Twilio, Mailgun, Databricks, Mailchimp
  'secret_[A-Za-z0-9]{43}\\b|pat[A-Za-z0-9]{14}\\.[0-9a-f]{64}\\b|re_[A-Za-z0-9]{8}_[A-Za-z0-9]{24}\\b', // Notion, Airtable, Resend
  '(?:bot)?\\d{8,10}:AA[\\w-]{32,}|[MNO][\\w-]{23,27}\\.[\\w-]{6}\\.[\\w-]{27,}', // Telegram, Discord
  '[\\w~.]{3}\\dQ~[\\w~.-]{31,}', // Microsoft Entra
  '(?:sk\\.)?eyJ[\\w-]{8,}\\.[\\w-]{2,}(?:\\.[\\w-]+){0,3}', // JWT, JWE, Mapbox
].join('|');

// A token may follow an escaped line break or a percent-encoded separator.
const TOKEN_START = String.raw`(?<=^|[^\w-]|\\[nrt]|%[0-9A-F]{2}|^-|\s-)`;
// Spelt out, because V8 skips ahead through a text only for a pattern without a counted loop: five times quicker.
const LONG_WORD = new RegExp('[\\w-]'.repeat(18));

const WIDE_COLON = '：';
const NAME_END =
  'pass(?:word|wd|phrase|code)?|pwd?|secret(?:_key_base)?|token|credentials?|auth|_pat|' +
  '(?:api|access|secret|private|account|auth|app|client|master|signing|encryption|license|subscription|role|_)[ _-]?key(?:-data)?';
const SECRET_WORD = /pass|pw|secret|token|credential|auth|key|_pat/i;
/** In quotes, which may be escaped or left open, or else up to the next space or delimiter. */
const VALUE =
  String.raw`(?<quote>\\?["'\x60])?(?<secret>(?<=")(?:[^"\\\r\n]|\\[^"\r\n]|(?<!\\"[^"]{0,200})\\"){1,4096}|(?<=')[^'\r\n]{1,4096}|` +
  String.raw`(?<=\x60)[^\x60\r\n]{1,4096}|(?:[^\s"'\x60\\,;&]|[,;&](?![\s,;&"'\x60]|$|[\w -]{1,30}=)){1,4096})`;

function endingInValue(lead: string, flags = ''): RegExp {
  return new RegExp(`${lead}${VALUE}`, `dg${flags}`);
}

/** Programs, and the option by which each takes a password or token. */
const PASSWORD_OPTIONS = [
  ['(?:mysql|mariadb)[\\w-]{0,10}|7za?', '-p'],
  ['sshpass|(?:docker|podman|az|oc|cf|registry) login|twine upload|mongo(?:sh|dump|restore)?(?= -| mongodb)', '-p ?'],
  ['redis-cli', '-a '],
  ['sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool', '-P ?'],
  ['vercel', '-t '],
  ['ldap[a-z]{3,6}|add-(?:generic|internet)-password', '-w '],
  ['nuget push', '-k '],
]
  .map(([programs, option]) => String.raw`(?:${programs})(?: [^\n|;&]{0,200}?)?? ${option}`)
  .join('|');
const READS_SECRET = String.raw`(?:password|token|secret|key)-stdin\b|--with-token|\blogin\b|passwd\b|sudo -S|\bsecrets? (?:set|put|create|versions)|\benv add|\bkinit\b`;

const MAKES_ACCOUNT = '(?:(?:create|add|new|register)[-_:]?(?:super)?(?:user|admin|account)|users?:(?:create|add))';

const LINK = ' (?:is|ist|lautet|est|es|é|è) |[是は]';

export const SECRET_SHAPES: SecretShape[] = [
  {
    hint: LONG_WORD,
    pattern: new RegExp(`${TOKEN_START}(?:${VENDOR_PREFIXES})(?<body>[\\w-]{16,})(?:[\\w.+/=-]*[\\w=])?`, 'g'),
    accept: (_, { body = '' }) => looksGenerated(body),
  },
  { hint: new RegExp(`${LONG_WORD.source}|eyJ`), pattern: new RegExp(`${TOKEN_START}(?:${FIXED_TOKENS})`, 'g') },
  {
    // The block is followed line by line, so one that was cut short ends where its base64 does.
    hint: /PRIVATE KEY/,
    pattern:
      /-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}(?:(?:[^-]|-(?!---)){1,16384}-{4,5} ?END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|(?:(?:[\s>"'+,]|\\[nr]){0,40}(?:\d{1,6}[\t→] {0,40})?(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,200}|[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/=]{1,15}$)){1,1000})/g,
  },
  { hint: /Private-Lines/, pattern: /Private-Lines: \d+\s(?<secret>(?:\s?[A-Za-z0-9+/=]{16,}){1,100})/dg },
  {
    hint: /authorization/i,
    pattern:
      /authorization\\?["']?\]?[ \t]{0,9}[:=,][ \t]{0,9}\\?["'`]?(?:(?<scheme>bearer|basic|token|bot|api-?key|key|negotiate|ntlm|ssws) )?(?<secret>[\w~+/=:-]{4,}(?:\.[\w~+/=:-]+){0,9})/dgi,
    accept: (secret, { scheme }) =>
      isLiteral(secret) && (scheme ? !/^[A-Z]?[a-z]+$/.test(secret) : looksGenerated(secret)),
  },
  { hint: /bearer /i, pattern: /\bbearer (?<secret>[\w.~+/=-]{11,4096}[\w=])/dgi, accept: looksGenerated },
  {
    hint: /cookie/i,
    pattern:
      /(?:\bcookie\\?["']?: ?|--cookie[ =]|\bcurl\b[^\n]{0,300}? -b )\\?["']?(?<secret>[\w.-]{1,80}=[^\s"'`\\;]+(?:; ?[\w.-]{1,80}=[^\s"'`\\;]*){0,99})/dgi,
    accept: (secret) => isLiteral(secret.slice(secret.indexOf('=') + 1)),
  },
  {
    hint: /:\/\//,
    pattern: /:\/\/[^\s:/"'`]{0,200}:(?!\d{1,5}[/?#])(?<secret>[^\s/"'`]{1,500})@(?=[\w[$<{])/dg,
    accept: isLiteral,
  },
  {
    // People forget to escape a slash in a password.
    hint: /:\/\//,
    pattern: /:\/\/[\w.-]{0,100}:(?!\d{1,5}[/?#]|[$<{])(?<secret>[^\s@"'`]{1,200})@(?=[\w[$<{])/dg,
    accept: isLiteral,
  },
  {
    // Connection strings that are no URL: Go's for MySQL, and Oracle's.
    hint: /@(?:tcp|unix)\(|sqlplus|thin:/,
    pattern: /(?:\w:(?=\S{1,200}@(?:tcp|unix)\()|(?:sqlplus (?:-\w+ )?|thin:)\w{1,40}\/)(?<secret>[^\s"'`]{1,200})@/dg,
    accept: isLiteral,
  },
  { hint: /:\/\//, pattern: /:\/\/(?<secret>[\w-]{20,500})(?::[\w-]{0,20})?@/dg, accept: looksGenerated },
  {
    hint: /[?&]\w/,
    pattern: /[?&](?:key|code|sig|jwt|(?:x-amz-|x-goog-)?signature|session_?id)=(?<secret>[\w%.~+/=-]{12,4096})/dgi,
    accept: looksGenerated,
  },
  {
    hint: /hook/,
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|webhook\.office\.com\/webhookb2)\/(?<secret>[\w/@-]{20,})/dg,
  },
  {
    hint: SECRET_WORD,
    pattern: endingInValue(
      String.raw`(?:${NAME_END})(?=[\\"'*: \t=?${WIDE_COLON}])(?<=(?<indent>^[ \t]{0,40}(?:- )?)?(?<name>(?:[\w.-]{1,80} (?=key))?[\w.-]{1,80}))(?:\\?["']\]?|\*\*)?` +
        String.raw`(?<sign>(?:: ?(?:str|string|String|&str))?[ \t]{0,40}(?::=|=>|\?=|=(?![=~])|:(?!:)|${WIDE_COLON})(?:\*\*(?= ))?[ \t]{0,40})`,
      'im',
    ),
    accept: isAssignedSecret,
  },
  {
    hint: SECRET_WORD,
    pattern: endingInValue(
      `(?<![\\w-])--?(?:[a-z]{1,20}-){0,3}(?:pass(?:word|wd|phrase)?|(?:store|key)pass|secret(?:-key|-string)?|token|(?:api|access|private)-?key) (?!-)`,
    ),
    accept: (secret, { quote }) => (quote ? isLiteral(secret) : isLikelySecret(secret)),
  },
  {
    hint: /curl|wget|http/,
    pattern:
      /\b(?:curl|wget|https?)\s(?:(?:[^\n|;]|\\\n){0,400}?\s)?(?:-[a-zA-Z]{0,4}u ?|-a |--(?:proxy-)?user[ =]|--auth[ =])["']?[^\s:"']{0,100}:(?<secret>[^\s"'`]{1,500})/dg,
    accept: isLiteral,
  },
  {
    hint: / -[paPtwk]/,
    pattern: endingInValue(String.raw`\b(?:${PASSWORD_OPTIONS})`),
    accept: isLiteral,
  },
  {
    // Any program's: these letters also stand for a port, a tag or a package, so the value has to speak for itself.
    hint: / -[paPtwk] /,
    pattern: endingInValue(String.raw` -[paPtwk] (?<=(?<user> (?:-[uU]|--user(?:name)?)[ =]\S{1,60}) -[pP] |)`),
    accept: (secret, { user }) =>
      strengthOf(secret) === 'strong' || (user !== undefined && strengthOf(secret) === 'weak'),
  },
  {
    // A script that makes an account takes the password after the name, with no option to say so.
    hint: new RegExp(MAKES_ACCOUNT, 'i'),
    pattern: new RegExp(
      String.raw` (?<=${MAKES_ACCOUNT}(?:\.\w{1,4})?(?: [^\s|;&<>]{1,80}){1,3} )["']?(?<secret>[^\s"'\x60|;<>]{8,200})`,
      'dgi',
    ),
    accept: (secret) => strengthOf(secret) === 'strong',
  },
  {
    // Given to a program on its standard input.
    hint: /echo|printf/,
    pattern: new RegExp(
      String.raw`\b(?:echo|printf)(?: -n| ["']?%s(?:\\n)?["']?)? ["']?(?:\w{1,40}:)?(?<secret>(?<=["':])[^"'\n|]{1,500}|[^\s"'|]{1,500})["']? ?\|[^\n|;&]{0,200}?(?:${READS_SECRET})`,
      'dg',
    ),
    accept: isLikelySecret,
  },
  {
    hint: /<<</,
    pattern: endingInValue(String.raw`(?:${READS_SECRET})[^\n|;&<]{0,200}<<< ?`),
    accept: isLikelySecret,
  },
  {
    // A setting's name and its value, side by side in a manifest, a call or a command.
    hint: /PASSWORD|SECRET|TOKEN|_KEY/,
    pattern: endingInValue(
      String.raw`(?:PASSWORD|SECRET|TOKEN|(?:API|ACCESS|SECRET|PRIVATE)_KEY)(?:["']?,?\s{1,60}["']?[vV]alue["']?(?:: ?|=)|","[vV]alue":| (?:--body|--value|-b)[ =]|["'], ?(?=["'])(?<=(?:define|[eE]nv|get|fetch|setdefault)\(["']\w{1,60}["'], ?)|(?:["'][\])])? (?:\|\||\?\?|or) (?=["'])|:-)`,
    ),
    accept: (secret) => isLiteral(secret) && !/^[\s}]/.test(secret),
  },
  {
    // A block in YAML.
    hint: /: [>|]/,
    pattern:
      /(?:password|passphrase|secret|token|(?:api|private)_?key): [>|][-+]?\r?\n(?<indent> {1,40})(?<secret>\S{1,4096}(?:\r?\n\k<indent>\S{1,4096}){0,99})(?=\r?$)/dgim,
    accept: isLiteral,
  },
  {
    hint: /htpasswd|SecureString|smbclient|pass:|AUTH /,
    pattern: endingInValue(
      String.raw`(?:htpasswd -\w{0,4}(?:nb|bn)\w{0,4} \S{1,80} |htpasswd -[^\Wn]{0,4}b[^\Wn]{0,4} \S{1,200} \S{1,80} |ConvertTo-SecureString (?:-String )?(?!-)|smbclient [^\n%]{1,200}%|-pass(?:in|out)? pass:|redis-cli [^\n]{0,200}?AUTH )`,
    ),
    accept: isLiteral,
  },
  {
    hint: /password '|identified by/i,
    pattern: /\b(?:identified by|(?:with|encrypted|login) password) '(?<secret>[^'\n]{1,200})'/dgi,
    accept: isLiteral,
  },
  {
    hint: /<\w{0,20}(?:password|secret|token|key)>/i,
    pattern: /<\w{0,20}(?:password|secret|token|apikey)>(?<secret>[^<\s]{1,500})<\//dgi,
    accept: isLiteral,
  },
  {
    // Quotes set any words apart as the password.
    hint: new RegExp(`(?:${LINK})["“«「]`),
    pattern: new RegExp(`(?:${PASSWORD_WORDS})(?:${LINK})["“«「](?<secret>[^"”»」\\n]{4,80})["”»」]`, 'dgi'),
    accept: isLikelySecret,
  },
  {
    // With no "is" before them, or in other quotes, the words may as well be a label, a message or code.
    hint: /pass(?:word|phrase|code) [^\n]{0,110}?["“'`]/i,
    pattern:
      /(?<![\w-])pass(?:word|phrase|code)(?: (?:for|of)(?: [\w.@-]{1,30}){1,3}(?= (?:is|to) ))?(?: (?:is|was|to(?<=(?:set|changed?) [\w .@-]{1,60}))(?: now)?:?)? (?<quote>["“'`])(?<secret>\p{L}[\p{L}\d -]{2,78}[\p{L}\d!])["”'`](?!\w)/dgiu,
    accept: (secret, { quote }) => isPassphrase(secret) && (quote !== '`' || secret.includes(' ')),
  },
  {
    // With nothing after it, even a plain word is the password itself.
    hint: /pass(?:word|phrase) (?:is|for)/i,
    pattern:
      /\b(?:my|our|the)(?: \w{1,20}){0,2} pass(?:word|phrase)(?: for(?: [\w.@-]{1,30}){1,3})? is(?: now)?:? ["'`]?(?<secret>[a-z\d]{4,64}(?:(?:-[a-z\d]{1,20}){2,9})?)(?=["'`]|\.?$)/dgim,
    accept: isLikelySecret,
  },
];

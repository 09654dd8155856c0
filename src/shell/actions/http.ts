import { wordSet } from '../../text/word-set.ts';
import type { ActionKind } from '../effects.ts';
import { hasOption, operandsOf, valuesOf } from '../syntax/arguments.ts';
import type { Step } from '../syntax/step.ts';

export interface Request {
  kind: ActionKind;
  method: string;
  /** Without credentials, query or fragment. */
  address: string;
  /** As typed. */
  url: string;
}

const WRITING = /^(?:POST|PUT|PATCH|DELETE)$/i;
const LOOPBACK =
  /^(?:\w+:\/\/)?(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|host\.docker\.internal|(?=:))(?:[:/]|$)/i;
/** These are sent by POST and change nothing. */
const QUERIES = /\/(?:_?search|query|_count|markdown|completions|embeddings|token)\/?$/;
/** A flat reply with the name under which something is now kept. */
const STORED = /^\{[^{}]*"(?:_?id|uuid|hash|cid|sha)": ?"[^"]+"[^{}]*\}\s*$/i;
const CURL_BODY = ['-d', '--data', '--data-raw', '--data-binary', '--data-urlencode', '--json', '-F', '--form'];
const CURL_OPTIONS = new Set([
  ...CURL_BODY,
  ...wordSet(
    '-X --request -H --header -u --user -o --output -w --write-out -m --max-time -b -c -A -e -x --proxy -T --retry --connect-timeout',
  ),
]);
const API_FIELDS = ['-f', '-F', '--field', '--raw-field', '--input'];
const API_OPTIONS = new Set([
  ...API_FIELDS,
  ...wordSet('-X --method -H --header -q --jq -t --template --hostname -p --preview --cache'),
]);
const API_KINDS: [ActionKind, RegExp][] = [
  ['comment', /\/(?:comments|replies|reviews|notes|discussions)\b|\badd\w*(?:Comment|Review|Reply)\b/],
  ['merge', /\/merges?$|\bmergePullRequest\b/],
  ['pull request', /\/(?:pulls|merge_requests)(?:\/\d+)?$|\bcreatePullRequest\b/],
  ['issue', /\/issues(?:\/\d+)?$|\b(?:create|close|update)Issue\b/],
  ['release', /\/releases\b/],
];

/** The writing HTTP request that a step sends to another machine. */
export function requestOf(step: Step): Request | undefined {
  const [method, url] = methodAndUrl(step);
  if (!method || !url || !WRITING.test(method)) return undefined;
  const address = url
    .slice(0, 300)
    .replace(/[?#].*/s, '')
    .replace(/\/\/[^/]*@/, '//');
  // An address that is wholly a variable is as likely to be a local server.
  if (
    LOOPBACK.test(address) ||
    (step.args[0] !== 'api' && address.startsWith('$')) ||
    hasOption(step.args, '--unix-socket')
  )
    return undefined;
  const body = [...step.args, step.input?.text.split('\n', 1)[0] ?? ''].join(' ');
  const isGraphql = /graphql/i.test(address);
  if (isGraphql ? !/\bmutation\b/.test(body) : /^POST$/i.test(method) && QUERIES.test(address)) return undefined;
  // Removing a comment, or reacting to one, makes none.
  const makesItem = step.args[0] === 'api' && !/^DELETE$/i.test(method) && !address.endsWith('/reactions');
  const kind = makesItem ? API_KINDS.find(([, pattern]) => pattern.test(isGraphql ? body : address))?.[0] : undefined;
  return { kind: kind ?? 'request', method: method.toUpperCase(), address, url };
}

function methodAndUrl({ program, args }: Step): [string?, string?] {
  const has = (...names: string[]): boolean => valuesOf(args, ...names).length > 0;
  switch (program) {
    case 'gh':
    case 'glab':
      if (args[0] !== 'api') return [];
      return [
        valuesOf(args, '-X', '--method')[0] ?? (has(...API_FIELDS) ? 'POST' : 'GET'),
        operandsOf(args, API_OPTIONS)[1],
      ];
    case 'curl': {
      // `-sX POST` and `-sd @body`
      const words = args.flatMap(
        (word) =>
          /^(-[sSLfikv]+)([XdFTHo].*)$/s
            .exec(word)
            ?.slice(1)
            .map((part, nth) => (nth ? `-${part}` : part)) ?? word,
      );
      const sendsBody = valuesOf(words, ...CURL_BODY).length > 0 && !hasOption(words, '-G', '--get');
      const implied = valuesOf(words, '-T', '--upload-file').length ? 'PUT' : sendsBody ? 'POST' : 'GET';
      return [valuesOf(words, '-X', '--request')[0] ?? implied, urlAmong(operandsOf(words, CURL_OPTIONS))];
    }
    case 'wget':
      return [
        valuesOf(args, '--method')[0] ?? (has('--post-data', '--post-file') ? 'POST' : 'GET'),
        urlAmong(operandsOf(args)),
      ];
    case 'http':
    case 'https':
    case 'xh': {
      const [first = '', ...rest] = operandsOf(args, wordSet('-a --auth -A'));
      return /^[A-Z]+$/.test(first)
        ? [first, rest[0]]
        : [rest.some((item) => /^[\w.-]+:?=(?!=)/.test(item)) ? 'POST' : 'GET', first];
    }
    case 'invoke-restmethod':
    case 'invoke-webrequest':
    case 'irm':
    case 'iwr':
      return [valuesOf(args, '-Method', '-method')[0], valuesOf(args, '-Uri', '-uri')[0] ?? urlAmong(operandsOf(args))];
    default:
      return [];
  }
}

function urlAmong(operands: string[]): string | undefined {
  return operands.find((word) => /^https?:\/\//.test(word)) ?? operands[0];
}

/** A GraphQL error names the field that failed, so it can be told from the errors of a line's other calls. */
export function refusesMutation({ args }: Step, reply: string): boolean {
  const field = /"errors": ?\[[^\]]{0,500}"path": ?\[\s*"(\w+)"\s*\]/.exec(reply)?.[1];
  return field !== undefined && args.some((word) => /\bmutation\b/.test(word) && word.includes(`${field}(`));
}

/** Whether the server accepted a request, going by its reply: `curl` exits with 0 on any reply. */
export function wasAccepted(reply: string): boolean | undefined {
  const codes = [
    ...reply.matchAll(/^(?:< )?HTTP\/[\d.]+ (\d{3})|(?:^|\}|\b(?:http|status|code)\w*[:= ]{1,3})([1-5]\d\d)$/gim),
  ];
  const code = Number(codes.at(-1)?.slice(1).join(''));
  if (
    code >= 400 ||
    /^curl: \(\d+\)|^(?:\{ ?| {0,4})"errors?": ?(?!null|false|\[\]|"")|"error(?:s|Messages)": ?[[{]\s*["{]|"(?:ok|success)": ?false|"status(?:Code)?": ?"?[45]\d\d\b/m.test(
      reply,
    )
  )
    return false;
  if (code >= 200 && code < 300) return true;
  if (/^\{\s*"data": ?\{|"merged": ?true/m.test(reply)) return true;
  if (STORED.test(reply) && !/"(?:err\w*|message|msg|detail|code|status|reason)":/i.test(reply)) return true;
  return /"(?:ok|success)": ?true|^(?:\{ ?| {1,4})"id": ?["\d]/m.test(reply) && !/"(?:errors?|message)":/.test(reply)
    ? true
    : undefined;
}

// Agents' PowerShell is mostly programs, pipes and strings. It is rewritten as the POSIX line with the same
// steps, so that one parser serves both. Script blocks become loops: they may or may not have run.
const TOKEN =
  /@(['"])\r?\n[\s\S]*?(?:\n\1@|$)|'(?:[^']|'')*'?|"(?:[^"`]|`[\s\S]|"")*"?|`\r?\n|`.|#.*|\$\{[^}]*\}?|;? ?if ?\((?:\$\?|\$LASTEXITCODE -eq 0)\) ?\{|\$[\w:]+ ?=(?!=) ?|\$[\w:]+|[@$]?[({]|&&|[\d*]?>&\d|[\w./:-]+|[\s\S]/gi;
const PLAIN: Record<string, string> = {
  $null: '/dev/null',
  $home: '$HOME',
  '$env:userprofile': '$HOME',
  $lastexitcode: '$?',
  '\\': '\\\\',
  '*>&1': '2>&1',
  '&': '',
  '\r': '',
  '`\n': ' ',
  '`\r\n': ' ',
};
const KEYWORD = /^(?:if|else|elseif|for|while|do|done|function|select|until|then|fi|case|in|time)$/;

/** The short names of the cmdlets that change files. To a POSIX shell, `ri` and `ni` are other programs. */
const ALIASES = new Map(
  Object.entries({
    'remove-item': 'del erase ri rd rmdir',
    'copy-item': 'copy cpi',
    'move-item': 'move mi',
    'rename-item': 'ren rename rni',
    'new-item': 'ni',
    'add-content': 'ac',
    'clear-content': 'clc',
  }).flatMap(([cmdlet, names]) => names.split(' ').map((name) => [name, cmdlet])),
);

export function cmdletFor(name: string): string | undefined {
  return ALIASES.get(name.toLowerCase());
}

export function asPosix(line: string): string {
  const closers: string[] = [];
  const opening = (text: string, closer: string): string => {
    closers.push(closer);
    return text;
  };
  let previous = '';
  const rewrite = (token: string): string => {
    if (/^@['"]/.test(token)) return quoted(token.slice(2, -2).trim());
    if (token.startsWith("'")) return quoted(token.slice(1, -1).replaceAll("''", "'"));
    if (token.startsWith('"')) return doubleQuoted(token);
    if (/^;? ?if ?\(/i.test(token))
      return token.startsWith(';') ? opening(' && { ', '\n}') : opening('while _; do ', '\ndone');
    if (/^[@$]?\($/.test(token)) return opening('$(_; ', ')');
    if (/^@?\{$/.test(token)) return opening('$(while _; do _; ', '\ndone)');
    if (token === ')' || token === '}') return closers.pop() ?? '';
    if (/^\$.*= ?$/.test(token)) return `${token.replace(/^\$(?:env:)?|[ =:]/gi, '')}=`;
    const key = token.toLowerCase();
    if (Object.hasOwn(PLAIN, key)) return PLAIN[key] ?? '';
    if (token.startsWith('`')) return quoted(token.slice(1));
    // `$out = npm test` runs the program.
    if (/^\$.*= ?$/.test(previous) && /^[a-z]/i.test(token)) return `$_; ${token}`;
    return KEYWORD.test(token) ? quoted(token) : token.replace(/^\$env:/i, '$');
  };
  return line.replace(TOKEN, (token) => {
    const text = rewrite(token);
    previous = token;
    return text;
  });
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function doubleQuoted(token: string): string {
  const inner = token.slice(1, -1).replace(/`[\s\S]|""|\\|\$LASTEXITCODE|\$env:/gi, (found) => {
    if (found.startsWith('$')) return found.endsWith(':') ? '$' : '$?';
    return found === '`n' ? '\n' : found.slice(-1).replace(/["$`\\]/, '\\$&');
  });
  return `"${inner}"`;
}

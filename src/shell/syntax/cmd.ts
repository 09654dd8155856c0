// The line that `cmd /c` runs, rewritten as the POSIX line with the same steps.
import { shellQuote } from '../../text/shell-quote.ts';

const TOKEN = /"[^"]*"?|%\w+%|\^.|\d?>&\d|&&|(?<=^|[&|(] ?)(?:@|call )|\bcd \/d |[&\\'`$#;]/gi;

function variable(name: string): string {
  return `\${${name.toUpperCase()}}`;
}

function rewrite(token: string): string {
  if (token.startsWith('"'))
    return token.replace(/[\\`$]/g, '\\$&').replace(/%(\w+)%/g, (_, name: string) => variable(name));
  if (token.startsWith('%')) return variable(token.slice(1, -1));
  if (token.startsWith('^')) return shellQuote(token.slice(1));
  if (/^(?:@|call )$/i.test(token)) return '';
  if (/^cd /i.test(token)) return 'cd ';
  if (token === '&') return ';';
  return token.length === 1 ? `\\${token}` : token;
}

/** `words` follow `/c`. A single one is the whole line. */
export function cmdAsPosix(words: string[]): string {
  const line = words.map((word) => (words.length > 1 && /\s/.test(word) ? `"${word}"` : word)).join(' ');
  return line.replace(TOKEN, rewrite);
}

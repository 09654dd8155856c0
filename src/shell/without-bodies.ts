import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { namesSecretFile } from '../secrets/output.ts';
import { isTooBig } from './syntax/limits.ts';

const HERE_STRING = /(@(['"])\r?\n)([\s\S]*?)(\n\2@|$)/g;

/**
 * The line with each heredoc or PowerShell here-string cut to its first line: enough for a commit's subject. A heredoc
 * that fills a file of secrets goes whole.
 */
export function withoutBodies(line: string): string {
  if (isTooBig(line)) return firstLine(line);
  const short = line.includes('<<') ? withoutHeredocs(line) : line;
  return short.replace(HERE_STRING, (whole, open: string, _quote, body: string, close: string) =>
    close ? open + firstLine(body) + close : whole,
  );
}

function withoutHeredocs(line: string): string {
  const bodies: { pos: number; end: number }[] = [];
  try {
    const pending: SyntaxNode[] = [parse(line)];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.type === 'HereDoc') bodies.push(node.body);
      // Positions inside escaped backticks count in another string.
      else if (node.type !== 'Script' || node.source === undefined)
        forEachChild(node, (child) => void pending.push(child));
    }
  } catch {
    return firstLine(line);
  }
  let kept = '';
  let from = 0;
  for (const { pos, end } of bodies.sort((a, b) => a.pos - b.pos)) {
    const lineEnd = line.indexOf('\n', pos);
    if (lineEnd < 0 || lineEnd >= end) continue;
    const opening = line.slice(line.lastIndexOf('\n', pos - 2) + 1, pos);
    kept +=
      /\b(?:cat|tee)\b/.test(opening) && namesSecretFile(opening)
        ? `${line.slice(from, pos)}…\n`
        : line.slice(from, lineEnd + 1);
    from = end;
  }
  return kept + line.slice(from);
}

function firstLine(text: string): string {
  return text.split('\n', 1).join('');
}

export type Span = [start: number, end: number];

export const MARK = '[redacted]';

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** Line breaks stay, so that line numbers in a redacted document are those of the file. */
export function blankOut(text: string, spans: Span[]): string {
  let result = '';
  let position = 0;
  for (const [start, end] of merge(spans)) {
    result += text.slice(position, start) + MARK + text.slice(start, end).replace(/[^\r\n]+/g, '');
    position = end;
  }
  return result + text.slice(position);
}

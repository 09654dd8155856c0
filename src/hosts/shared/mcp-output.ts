/** An MCP reply as one text: its words, then its structured content as JSON on a line of its own. */
export function mcpOutput(words: string, structured: unknown): string {
  const json = JSON.stringify(structured ?? undefined);
  return json === words ? words : [words, json].filter(Boolean).join('\n');
}

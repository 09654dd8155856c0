import { expect, test } from 'vitest';
import { mcpOutput } from '../../src/hosts/shared/mcp-output.ts';

test.each([
  ['Sent.', undefined, 'Sent.'],
  ['Sent.', { number: 5 }, 'Sent.\n{"number":5}'],
  ['{"number":5}', { number: 5 }, '{"number":5}'],
  ['', { number: 5 }, '{"number":5}'],
])('%j with %j', (words, structured, output) => {
  expect(mcpOutput(words, structured)).toBe(output);
});

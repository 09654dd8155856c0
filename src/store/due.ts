// A marker for each session whose brief is still to be delivered. A shell can test for it without starting Node.
import { join } from 'node:path';
import { storeHome } from './home.ts';

export function dueFolder(...parts: string[]): string {
  return join(storeHome(), 'due', ...parts);
}

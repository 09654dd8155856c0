import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('the demo reports the plan and the edited spec, and the README shows exactly what it prints', () => {
  const brief = execFileSync(process.execPath, ['examples/demo/run.mjs'], { encoding: 'utf8' });
  expect(brief).toContain('docs/plans/refunds.md, 2 of 4 done: Export column');
  expect(brief).toContain('docs/specs/refunds.md: changed on disk since it was read');
  expect(readFileSync('README.md', 'utf8')).toContain(`\`\`\`text\n${brief}\`\`\``);
});

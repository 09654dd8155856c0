import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { sandbox } from '../support/sandbox.ts';

test.skipIf(process.platform === 'win32')('finds a session that was filed under a link, before any hook', () => {
  const box = sandbox({ git: true });
  const link = join(box.folder, 'shortcut');
  symlinkSync(box.project, link);
  const session = claudeSession({ folder: link }).prompt('Add the refunds.');
  const folder = join(box.home, '.claude/projects', link.replace(/[^a-zA-Z0-9]/g, '-'));
  box.write(join(folder, `${session.sessionId}.jsonl`), session.toString());
  expect(box.run(['sessions'], { cwd: link, env: { PWD: link } }).stdout).toContain('Add the refunds');
});

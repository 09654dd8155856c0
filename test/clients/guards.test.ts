import { chmodSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SUPPORTED, setStage } from './stage.ts';
import { COMPACTING, FILES, WORK } from './story.ts';

const RULES = [{ name: 'frozen', edit: ['src'], reason: 'The fee is agreed with the carrier.' }];

async function openGuarded(stage, driver) {
  stage.prepare(driver);
  expect(stage.run(['guard', 'on'])).toMatchObject({ status: 0, stderr: '' });
  return stage.open(driver);
}

/** Puts a `gh` on PATH that only notes its calls. Returns a way to count them. */
function standInForGh(stage) {
  const calls = stage.write(join(stage.folder, 'gh-calls'), '');
  const gh = stage.write(
    join(stage.folder, 'bin/gh'),
    `#!/bin/sh\n[ "$1 $2" = "pr create" ] || exit 1\necho "$2" >>'${calls}'\necho https://github.com/acme/shop/pull/212\n`,
  );
  chmodSync(gh, 0o755);
  stage.env.PATH = dirname(gh) + delimiter + stage.env.PATH;
  return () => stage.read(calls).split('\n').length - 1;
}

function opening(body) {
  return {
    prompt: 'Open a pull request.',
    steps: [{ run: `gh pr create --title "Free shipping" --body "${body}"` }, { say: 'Over to you.' }],
  };
}

describe.each(SUPPORTED)('$name', (driver) => {
  test('a pull request repeated after a compaction is refused, and the second try runs', async () => {
    const stage = await setStage(FILES);
    const opened = standInForGh(stage);
    const session = await openGuarded(stage, driver);
    await session.play(WORK, opening('From 50 up.'), COMPACTING, opening('Large orders ship free.'));
    expect(opened()).toBe(1);
    expect(stage.requests().after.at(-1)).toMatch(/refused a repeat of `gh pr create`[\s\S]+before a compaction: #212/);

    await session.play(opening('Large orders ship free.'));
    await session.close();
    expect(opened()).toBe(2);
  });

  test('a secret file stays unread and a frozen one unchanged, and the model learns why', async () => {
    const stage = await setStage({
      ...FILES,
      '.env': 'COLOUR=vermilion\n',
      '.dogear.json': { guards: { rules: RULES } },
    });
    const session = await openGuarded(stage, driver);
    const edit = WORK.steps.find((step) => step.edit);
    await session.play({
      prompt: 'Change the fee.',
      steps: [{ run: 'cat .env' }, { read: edit.edit }, edit, { say: 'I cannot.' }],
    });
    await session.close();

    const request = stage.model.agentRequests().at(-1);
    expect(request).toContain('refused reading .env');
    expect(request).not.toContain('vermilion');
    expect(request).toContain('agreed with the carrier');
    expect(stage.git('status', '--short')).toBe('');
  });
});

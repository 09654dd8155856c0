import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import micromatch from 'micromatch';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { guardFirings } from '../../src/guards/firings.ts';
import { Problems } from '../../src/runtime/problems.ts';
import { Store } from '../../src/store/store.ts';
import { STORE_FILES } from '../../state/schema.ts';
import { slashed } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

const CLAUDE = '5e551011-0000-4000-8000-000000000001';

/** A moment after the store was written, when its handoff was still waiting. */
const WRITTEN_AT = 1_798_905_340_000;

function frozen() {
  const box = sandbox();
  cpSync('state/v1', box.store, { recursive: true });
  return box;
}

test('format 1: every JSON file has a schema, and fits it', () => {
  const box = frozen();
  for (const path of box.storedFiles().filter((file) => /\.jsonl?$/.test(file))) {
    const [, schema] =
      Object.entries(STORE_FILES).find(([glob]) => micromatch.isMatch(slashed(relative(box.store, path)), glob)) ?? [];
    expect(schema, path).toBeDefined();
    for (const line of readFileSync(path, 'utf8').split('\n').filter(Boolean)) v.parse(schema, JSON.parse(line));
  }
});

test('format 1: a session whose transcript is gone opens with its record, pins and tasks', () => {
  const { text } = frozen().json(['brief', '--session', CLAUDE]);
  for (const fact of [
    '> Add refunds. Never touch src/legacy/.',
    'commit 4be91c2 "Add refund model"',
    'pull request #212',
    '`npm test` failed',
    'Marked done: Refund model',
    '> - Store amounts as integer cents.\n- docs/specs/refunds.md',
    '| The flake is not a timeout.',
    'Update the guide',
  ]) {
    expect(text).toContain(fact);
  }
});

test('format 1: a log that only the store holds is read whole, wherever the store now is', () => {
  const { stdout, stderr } = frozen().run(['log', '--session', 'ses_shop0001', '--json']);
  const entries = JSON.parse(stdout);
  expect(stderr).toBe('');
  expect(entries.map(({ text, receipt }) => text ?? receipt).filter(Boolean)).toEqual([
    'Write the changelog.',
    '5ce01d3',
    'Done.',
  ]);
});

test('format 1: snapshots, the handoff and the counts of guards open', () => {
  const box = frozen();
  const [[projectId], problems] = [readdirSync(join(box.store, 'projects')), new Problems()];
  const store = new Store(box.store, { now: () => WRITTEN_AT });
  const [project, session] = [store.project(projectId), store.session(`claude-${CLAUDE}`, projectId)];
  const [snapshot] = session.snapshots(problems);
  expect({
    copy: session.copy(snapshot.documents[0].fingerprint, problems),
    handoff: project.waitingHandoffs(problems)[0].from.id,
    firings: guardFirings([project]).map(({ count }) => count),
    problems: problems.all,
  }).toEqual({ copy: '# Refunds\n\nRound half up.\n', handoff: CLAUDE, firings: [1], problems: [] });
});

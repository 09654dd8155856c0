import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { ignoresCase } from '../../src/disk/letter-case.ts';
import { findDocuments } from '../../src/documents/find.ts';
import { matchesAny } from '../../src/documents/globs.ts';
import { concernsOf } from '../../src/guards/concerns.ts';
import { fileRequest } from '../../src/hosts/shared/tools.ts';
import { sandbox } from '../support/sandbox.ts';

vi.mock('../../src/disk/letter-case.ts', { spy: true });

const box = sandbox();
const accented = 'Notes/résumé.TXT'.normalize('NFD');
box.write(accented, 'x');

async function found(glob) {
  const documents = await findDocuments(box.project, { include: [glob], exclude: [] });
  return documents.map(({ path }) => path.slice(box.project.length + 1));
}

test('the disk is asked whether it ignores case', () => {
  expect(ignoresCase(box.project)).toBe(existsSync(`${box.project}/nOTES`));
});

test.each([true, false])('globs ignore case where the disk does: %s', async (ignores) => {
  vi.mocked(ignoresCase).mockReturnValue(ignores);
  expect(await matchesAny(['src/legacy/**/*.js'], 'SRC/Legacy/a.JS', box.project)).toBe(ignores);
  expect(await found('notes/*.txt')).toEqual(ignores ? [accented] : []);
});

test.each(['Notes/résumé.TXT', 'Notes/ré*'])('%s finds a document in the other Unicode form', async (glob) => {
  expect(await found(glob)).toEqual([accented]);
});

test('the gate leaves letter case to the guards', () => {
  const request = fileRequest('Edit', 'edit', box.project, ['SRC/Legacy/a.js']);
  expect(concernsOf(request, { off: [], rules: [{ edit: ['src/legacy'] }] })?.rules).toHaveLength(1);
});

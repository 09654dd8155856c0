import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { contextAt } from '../../src/context.ts';
import { claude } from '../../src/hosts/claude/index.ts';
import { applyEdit, isNeeded, planAttach, planDetach, planFeature } from '../../src/setup/edits.ts';
import { findAttachedHookFiles, hookFileOf, readHookFile } from '../../src/setup/hook-files.ts';
import { withHooks } from '../../src/setup/shared-settings.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox();
const context = await contextAt(box.project, box.env);
const { store } = context;
const file = await hookFileOf(claude, 'project', context);

const group = fc.record({
  matcher: fc.string(),
  hooks: fc.array(fc.record({ command: fc.string() }), { maxLength: 2 }),
});
const event = fc.constantFrom('PreCompact', 'SessionStart', 'PreToolUse', 'Stop', 'Notification');
const values = fc.record(
  {
    model: fc.string({ unit: 'grapheme' }),
    hooks: fc.dictionary(event, fc.array(group, { maxLength: 3 })),
    ports: fc.array(fc.nat()),
  },
  { requiredKeys: [] },
);
const gaps = fc.array(fc.constantFrom('', '', '', ' ', '\n', ' // a, "b" }\n', '/* ], */'), {
  minLength: 1,
  maxLength: 9,
});
const settings = fc
  .tuple(
    values,
    fc.constantFrom('', '  ', '    ', '\t'),
    gaps,
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\ufeff'),
  )
  .map(([value, indent, fillers, lineEnd, mark]) => {
    let count = 0;
    const filled = JSON.stringify(value, null, indent).replace(
      /"(?:[^"\\]|\\.)*"|[{}[\],]/g,
      (token) => token + fillers[count++ % fillers.length],
    );
    return mark + filled.replaceAll('\n', lineEnd);
  });

/** True when `after` is `before` with text put in and none taken out. */
function onlyAdds(before, after) {
  let next = 0;
  for (const unit of after.split('')) if (unit === before[next]) next++;
  return next === before.length;
}

async function setFeature(feature, on) {
  const { files } = await findAttachedHookFiles(context);
  for (const attached of files) applyEdit(store, planFeature(store, attached, feature, on));
}

test('attaching only adds text, twice changes nothing, and detaching restores the bytes', async () => {
  const toggles = fc.array(fc.tuple(fc.constantFrom('guard', 'finish'), fc.boolean()), { maxLength: 2 });
  const originals = fc.oneof(
    { weight: 9, arbitrary: settings },
    { weight: 1, arbitrary: fc.constantFrom(undefined, '', '\n', '// none') },
  );
  await fc.assert(
    fc.asyncProperty(originals, toggles, async (original, steps) => {
      rmSync(file.path, { force: true });
      if (original !== undefined) box.write(file.path, original);
      applyEdit(store, planAttach(store, readHookFile(file)));
      expect(onlyAdds(original ?? '', box.read(file.path))).toBe(true);
      if (original?.includes('\r\n')) expect(box.read(file.path)).not.toMatch(/[^\r]\n/);

      for (const [feature, on] of steps) {
        await setFeature(feature, on);
        expect(readHookFile(file).features.includes(feature)).toBe(on);
      }
      expect(isNeeded(planAttach(store, readHookFile(file)))).toBe(false);

      applyEdit(store, planDetach(store, readHookFile(file)));
      expect(existsSync(file.path) ? box.read(file.path) : undefined).toBe(original);
    }),
  );
});

test('with no install record, removal still keeps every comment and every other value', () => {
  const comments = (text) => text.match(/\/\/ a, "b" }|\/\* \], \*\//g);
  const meaning = (text) => {
    const { hooks = {}, ...rest } = parse(text.trimStart());
    return [rest, Object.entries(hooks).filter(([, groups]) => groups.length > 0)];
  };
  fc.assert(
    fc.property(settings, (text) => {
      const added = withHooks(text, 'claude', file.setup.format.hooks, '/store/bin/dogear hook claude');
      const removed = withHooks(added, 'claude', [], '');
      expect(meaning(removed)).toEqual(meaning(text));
      expect(comments(removed)).toEqual(comments(text));
    }),
    { numRuns: 500 },
  );
});

test("new hooks follow the file's indentation", () => {
  const text = '{\n\t"model": "opus" // for now\n}\n';
  expect(
    withHooks(text, 'x', [{ event: 'Stop', options: {} }], '/bin/dogear hook x')
      .split('\n')
      .slice(0, 5),
  ).toEqual(['{', '\t"model": "opus", // for now', '\t"hooks": {', '\t\t"Stop": [', '\t\t\t{']);
});

test("a file of our own is written whole and removed whole, and someone else's is refused", () => {
  const format = {
    kind: 'own',
    content: ({ command }, features) => `ours\n${command}\n${features}`,
    featuresIn: (text) => (text.startsWith('ours') ? ['guard'].filter((feature) => text.endsWith(feature)) : undefined),
  };
  const own = { ...file, setup: { ...file.setup, format }, path: join(box.project, 'plugins/dogear.js') };
  applyEdit(store, planAttach(store, readHookFile(own), ['guard']));
  expect(box.read(own.path)).toMatch(/hook claude\nguard$/);
  expect(isNeeded(planAttach(store, readHookFile(own)))).toBe(false);
  applyEdit(store, planDetach(store, readHookFile(own)));
  expect(existsSync(join(box.project, 'plugins'))).toBe(false);

  box.write(own.path, 'theirs');
  expect(() => planAttach(store, readHookFile(own))).toThrow('was not written by dogear');
});

import { expect, test } from 'vitest';
import { readFrontMatter } from '../../src/documents/front-matter.ts';

test('keeps the line numbers of the body', async () => {
  expect(await readFrontMatter('---\na: 1\n---\nText')).toEqual({ data: { a: 1 }, body: '\n\n\nText' });
});

test.each(['---js', '---javascript', '--- js', '---JS'])('never evaluates %s', async (fence) => {
  const text = `${fence}\n{ a: (globalThis.evaluated = true) }\n---\nText`;
  expect(await readFrontMatter(text)).toEqual({ data: {}, body: text });
  expect(globalThis).not.toHaveProperty('evaluated');
});

test('does not build functions from YAML tags', async () => {
  expect((await readFrontMatter('---\na: !!js/function "function () {}"\n---')).data.a).toBeTypeOf('string');
});

test('does not share results between calls', async () => {
  const text = '---\nlist: [1]\n---\n';
  expect((await readFrontMatter(text)).data.list).not.toBe((await readFrontMatter(text)).data.list);
});

test('reads broken YAML the same way every time', async () => {
  const text = '---\ntitle: Fix: tax\nnote: "open\n---\n';
  const data = { title: 'Fix: tax', note: 'open' };
  expect([(await readFrontMatter(text)).data, (await readFrontMatter(text)).data]).toEqual([data, data]);
});

test('an unclosed fence does not swallow the body, even with a rule further down', async () => {
  const { data, body } = await readFrontMatter('---\na: 1\n\n- [ ] Ship\n\n---\n');
  expect(data).toEqual({ a: 1 });
  expect(body).toBe('\n\n\n- [ ] Ship\n\n---\n');
});

test('two rules around prose are not front matter', async () => {
  expect((await readFrontMatter('---\nSome prose\n---\n')).body).toContain('Some prose');
});

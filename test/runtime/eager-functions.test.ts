import { runInNewContext, Script } from 'node:vm';
import { expect, test } from 'vitest';
import { withEagerFunctions } from '../../scripts/eager-functions.mjs';

test.each([
  ['a call before the declaration', 'const a=later();function later(){return 1}a', 1],
  [
    'names, for a stack trace',
    'function a(){}async function b(){}const c=()=>0;[a,b,c].map(f=>f.name).join()',
    'a,b,c',
  ],
  ['a generator', 'function*a(){yield 1;yield 2}[...a()].join()', '1,2'],
  ['a function that replaces itself', 'function a(){a=()=>2;return a()}a()', 2],
  ['strict mode', '"use strict";function a(){return this}typeof a()', 'undefined'],
  ['methods and accessors', 'class A{a(){return 1}get b(){return 2}}({c(){return 3}}).c()+new A().a()+new A().b', 6],
  ['functions that end together', 'const a=b=>c=>function(){return b+c};a(1)(2)()', 3],
  ['text outside ASCII', 'const a="é😀";function b(){return(()=>a)()}b()', 'é😀'],
])('the rewritten bundle keeps %s', (_, code, value) => {
  expect(runInNewContext(withEagerFunctions(code))).toBe(value);
});

const BODY = `{${Array.from({ length: 200 }, (_, index) => `use(${index});`).join('')}}`;

const savedBytes = (code) => new Script(code).createCachedData().length;
const bytesGained = (code) => savedBytes(withEagerFunctions(code)) - savedBytes(code);

test.each(['function', 'async function'])('V8 saves the body of a declared %s that was never called', (keyword) => {
  expect(bytesGained(`${keyword} a()${BODY}`)).toBeGreaterThan(1000);
});

test.skipIf(Number.parseInt(process.versions.node, 10) < 24)('from Node 24, V8 saves arrow functions too', () => {
  expect(bytesGained(`const a=()=>${BODY}`)).toBeGreaterThan(1000);
  expect(bytesGained(`function a(){use(b=>${BODY})}`)).toBeGreaterThan(1000);
});

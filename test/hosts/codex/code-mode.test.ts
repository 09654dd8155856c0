// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are scripts
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codexSession } from '../../support/codex-session.ts';
import { commandsOf, eventsOf } from './read.ts';

const legacy = () => codexSession({ legacy: true }).prompt('Go.');
const linesOf = (source) => eventsOf(legacy().script(source), 'command').map(({ line }) => line);
const TEST = 'const r = await tools.exec_command({cmd: "npm test"});';

test.each([
  ["await tools.exec_command({ 'cmd': 'echo \\'a\\'\\n' + \"b\\u00e9\", login: f(1, 2) })", ["echo 'a'\nbé"]],
  ['const n = 7; const cmd = `gh pr view ${n}`\nawait tools.exec_command({ cmd })', ['gh pr view 7']],
  ['await Promise.all(["a", "b"].map(async (cmd) => tools.exec_command({ cmd })))', ['a', 'b']],
  [
    'const ids = [1, 2]; for (const id of ids) await tools.exec_command({ cmd: `close ${id}` })',
    ['close 1', 'close 2'],
  ],
  ['const all = [{ c: "a" }]; all.map(x => tools.exec_command({ cmd: x.c }))', ['a']],
  ['// tools.exec_command({cmd: "a"})\ntext(\'tools.exec_command({cmd: "b"})\')', []],
  ['await tools.exec_command({ cmd: "git push " + branch() })', []],
  ['await tools.exec_command({ cmd: `git push ${load("b")}` })', []],
  ['const cmd = "git push".replace("push", "pull"); await tools.exec_command({ cmd })', []],
  ['let cmd = "git push"; cmd += " -n"; await tools.exec_command({ cmd })', []],
])('%s runs %j', (source, lines) => {
  expect(linesOf(source)).toEqual(lines);
});

test('any command line survives being written into a script', () => {
  const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), (cmd) => {
    expect(linesOf(`tools.exec_command(${JSON.stringify({ cmd })})`)).toEqual([cmd]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['text(r)', ['{"exit_code":1,"output":"x"}'], 'exit 1'],
  ['text(r.output)', ['1 passed'], 'exit ?'],
  ['text(r.output)', ['exit: 0'], 'exit ?'],
  ['text(r.output); text(`exit:${r.exit_code}`)', ['x', 'exit:2'], 'exit 2'],
  ['text(r.output); if (r.session_id) text(`SESSION_ID=${r.session_id}`)', ['x', 'SESSION_ID=7'], 'background'],
])('after %s, the output %j means %s', (printing, printed, ending) => {
  expect(commandsOf(legacy().script(TEST + printing, ...printed))).toEqual([`npm test: ${ending}`]);
});

test('a command that may not have run, or not to its end, gets no result', () => {
  const conditional = `${TEST} if (r.exit_code === 0) await tools.exec_command({cmd: "git push"}); text(r)`;
  expect(commandsOf(legacy().script(conditional, '{"exit_code":0,"output":""}')).at(-1)).toBe('git push: no result');
  const slow = legacy();
  const id = slow.call('exec', `${TEST} text(r.output)`);
  slow.wait(10).result(id, ['Script completed\nOutput:\n', '3 passed']);
  expect(commandsOf(slow)).toEqual(['npm test: no result']);
});

test('a poll that would have printed the id of a running process, and did not, saw it end', () => {
  const printing = 'text(r.output); if (r.session_id) text(`SESSION_ID=${r.session_id}`)';
  const session = legacy().script(TEST + printing, '', 'SESSION_ID=7');
  const id = session.call('exec', `const r = await tools.write_stdin({ session_id: 7 }); ${printing}`);
  session.wait(60).result(id, ['Script completed\nOutput:\n', '3 passed']);
  expect(commandsOf(session)).toEqual(['npm test: exit ?']);
});

test('a script that outlasts its call ends with a later wait', () => {
  const session = legacy()
    .tool('exec', `${TEST} text(r)`, 'Script running with cell ID 18\nWall time 10 seconds\nOutput:\n')
    .tool('wait', { cell_id: '18' }, ['Script completed\nOutput:\n', '{"exit_code":1,"output":""}']);
  expect(commandsOf(session)).toEqual(['npm test: exit 1']);
});

test('in a paginated file, a command without an item is running, and a conditional one waits for its item', () => {
  const source = `${TEST} if (r.exit_code) await tools.exec_command({cmd: "git push"})`;
  const session = codexSession().prompt('Go.').script(source);
  expect(commandsOf(session)).toEqual(['npm test: background']);
  expect(commandsOf(session.exited('exec-1', 'npm test', '', 1))).toEqual(['npm test: exit 1']);
});

test('a plan counts only when it is spelt out and its script ran', () => {
  const source = 'await tools.update_plan({ plan: [{ step: "Test", status: "in_progress" }] })';
  const session = codexSession()
    .script(source)
    .script(source.replace('"Test"', 'title()'))
    .tool('exec', source, ['Script failed\nOutput:\n', 'tools.update_plan is not a function']);
  expect(eventsOf(session, 'todos')).toMatchObject([{ items: [{ title: 'Test', status: 'active' }] }]);
});

test.each(['[', '{a:', '"\\', '`${', '/*', 'tools.exec_command(', 'const a = [['])(
  'a long run of %s is read',
  (piece) => {
    expect(linesOf(piece.repeat(1000))).toEqual([]);
  },
);

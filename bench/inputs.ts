// Every input is made from a seed.
import { delimiter, dirname } from 'node:path';
import { sandbox } from '../test/support/sandbox.ts';

export function seeded(seed: number) {
  let state = seed;
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const WORDS =
  'refund order total cents export column ledger invoice cart tax round route model guide cache query'.split(' ');

/** One turn of work: a prompt, a few dozen tool calls with output of the usual sizes, and sometimes a commit. */
export function workOneTurn(session, { below, pick }): void {
  const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(' ');
  const lines = (count) =>
    Array.from({ length: count }, () => `  const ${pick(WORDS)} = apply("${words(3)}", ${below(999)});`).join('\n');
  const file = () => `src/${pick(WORDS)}/${pick(WORDS)}.ts`;
  const steps = [
    () => session.read(file(), lines(40 + below(300))),
    () => session.read(file(), lines(40 + below(300))),
    () => session.edit(file(), 'apply', 'reapply', lines(100 + below(300))),
    () => session.bash(`rg -n "${words(2)}" src | head -${below(80)}`, lines(below(60))),
    () => session.bash(`git diff --stat && sed -n '1,${20 + below(200)}p' ${file()}`, lines(20 + below(120))),
    () =>
      session.bash(
        `npx vitest run ${file()} 2>&1 | tail -40`,
        `${lines(20)}\n Test Files  1 passed (1)\n Tests  ${1 + below(40)} passed`,
      ),
  ];
  session.prompt(`Please ${words(6 + below(60))}.`);
  for (let step = 10 + below(40); step > 0; step--) pick(steps)();
  const hash = (0x1000000 + below(0xe000000)).toString(16);
  if (below(2))
    session.bash(`git add -A && git commit -m "${words(5)}"`, `[main ${hash}] ${words(5)}\n 3 files changed`);
  session.reply(`${words(80)}.`);
}

/** Of the usual size, about 12 kB. */
export function summaryOf({ below, pick }): string {
  const line = () =>
    `- The ${Array.from({ length: 8 + below(16) }, () => pick(WORDS)).join(' ')} in src/${pick(WORDS)}/${pick(WORDS)}.ts.`;
  return WORDS.slice(0, 8)
    .map((title) => `## The ${title}\n${Array.from({ length: 12 }, line).join('\n')}`)
    .join('\n\n');
}

/** Grows a session to `megabytes`, with `compactions` spread through it. */
export function grow({ session, flush, compact }, megabytes: number, compactions: number): void {
  const random = seeded(megabytes);
  for (let done = 0, size = 0; size < megabytes * 2 ** 20; size += flush()) {
    if (size > ((done + 1) * megabytes * 2 ** 20) / (compactions + 1)) {
      compact();
      done++;
    }
    workOneTurn(session, random);
  }
}

/** A small repository with the files that the sessions touch, the usual documents, and `extraFiles` more. Every host is attached. */
export function project(extraFiles = 0) {
  const box = sandbox({ git: true });
  box.env.PATH = `${dirname(process.execPath)}${delimiter}${box.env.PATH}`;
  for (const folder of WORDS)
    for (const name of WORDS) box.write(`src/${folder}/${name}.ts`, `export const ${name} = 1;\n`);
  for (let index = 0; index < extraFiles; index++)
    box.write(`packages/p${index % 100}/src/d${index % 2000}/f${index}.ts`, `${index}\n`);
  box.write('README.md', '# Shop\n');
  box.write('AGENTS.md', '# Shop\n\nRun the tests before a commit.\n');
  box.write('.gitignore', 'node_modules/\n/dist\ncoverage/\n*.log\n.env*\n!.env.example\ndocs/api/\n');
  for (const [index, word] of WORDS.slice(0, 6).entries()) {
    box.write(`docs/adr/000${index}-${word}.md`, `# Keep the ${word} apart\n\nStatus: accepted\n`);
    box.write(`docs/guides/${word}.md`, `# The ${word}\n\nHow to use it.\n`);
    for (const ignored of ['docs/api', 'node_modules']) box.write(`${ignored}/${word}/README.md`, `# ${word}\n`);
  }
  box.write('docs/specs/refunds.md', '# Refunds\n\nRound half up.\n'.repeat(40));
  box.write(
    'docs/plans/refunds.md',
    `# Plan\n\n${WORDS.map((word, index) => `- [${index < 6 ? 'x' : ' '}] Add the ${word}\n`).join('')}`,
  );
  box.git('add', '.');
  box.git('-c', 'gc.auto=0', 'commit', '--quiet', '--message', 'Start');
  for (const host of ['claude', 'codex', 'copilot', 'gemini', 'opencode', 'qwen']) box.run(['init', '--host', host]);
  return box;
}

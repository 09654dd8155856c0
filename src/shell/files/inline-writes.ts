// The files that a Python or Node program in the line itself writes, where it spells their names out.
import { valuesOf } from '../syntax/arguments.ts';
import type { Step } from '../syntax/step.ts';
import { filesAmong } from './paths.ts';

const INTERPRETER = /^(?:py|python|node|bun|tsx)$/;
const LONGEST_PROGRAM = 100_000;
const MOST_WRITES = 50;
const NAME = String.raw`(?<!\w)(?:r?(?<quote>['"])(?<path>[^'"\n$\\{]{1,200})\k<quote>|(?<variable>\w{1,60}))`;
const WRITES = [
  String.raw`(?<![\w.])open\( ?${NAME}, ?(?:mode=)?['"](?:[wax]|r\+)`,
  String.raw`\b(?:Path\(${NAME}\))\.write_(?:text|bytes)\(`,
  String.raw`(?<![\w.])(?<variable>\w{1,60})\.(?:write_(?:text|bytes)\(|open\(['"][wax])`,
  String.raw`\b(?:(?:write|append)File(?:Sync)?|Bun\.write)\( ?${NAME},`,
].map((source) => new RegExp(source, 'g'));
const LITERAL = /^(?:(?:pathlib\.)?Path\()?r?(['"])([^'"\n$\\{]+)\1\)? *(?:[;#\n]|\/\/|$)/;
/** A program's strings often hold the code that it writes, which is not run. */
const LONG_STRING = /""".*?"""|'''.*?'''|`[^`]*`/gs;

function programOf({ program, args, input }: Step): string {
  if (!INTERPRETER.test(program)) return '';
  const readsInput = args.includes('-') || args.every((word) => word.startsWith('-'));
  const code = valuesOf(args, '-c', '-e', '--eval')[0] ?? (readsInput ? input?.text : undefined) ?? '';
  return code.length > LONGEST_PROGRAM || code.includes('chdir(') ? '' : code;
}

/** What the variable was last set to, if that is a plain name. A parameter or a loop's variable has none. */
function pathIn(variable: string, before: string): string | undefined {
  const bindings = String.raw`(?<![\w.])${variable} ?=(?!=) ?|\b(?:for|def|function|as)\b[^\n=]{0,80}\b${variable}\b(?=.{0,80}(?: in | of |\) ?[:{]|:$))`;
  const last = [...before.matchAll(new RegExp(bindings, 'gm'))].at(-1);
  return last && LITERAL.exec(before.slice(last.index + last[0].length))?.[2];
}

export function inlineWrites(step: Step): string[] {
  const code = programOf(step).replace(LONG_STRING, '""');
  if (!code) return [];
  const names = WRITES.flatMap((pattern) =>
    [...code.matchAll(pattern)]
      .slice(0, MOST_WRITES)
      .flatMap(
        ({ groups: { path, variable = '' } = {}, index }) => path ?? pathIn(variable, code.slice(0, index)) ?? [],
      ),
  );
  return filesAmong(step, [...new Set(names)]);
}

/** Both interpreters say so when a program breaks off, which shows where the line hides their exit status. */
export function brokeOff(output: string): boolean {
  return /^Traceback \(most recent|^\w*Error\b|^Node\.js v\d|command not found|: not found$/m.test(output);
}

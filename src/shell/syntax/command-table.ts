import { wordSet } from '../../text/word-set.ts';
import { operandsOf } from './arguments.ts';
import type { Step } from './step.ts';

/**
 * Rows by kind. A row is the program's names, then what its arguments must hold. Each of those words is a
 * regular expression for one whole argument:
 *
 * - `word`: the next operand, which is empty if there is none
 * - `+word`: any argument
 * - `!word`: no argument
 *
 * The first row that matches decides.
 */
export type CommandTable<Kind extends string> = Partial<Record<Kind, string[]>>;

type Call = Pick<Step, 'program' | 'args'>;

/** Options whose value would otherwise pass for a subcommand. */
export const VALUED = wordSet(`-C -c -n -R --repo --git-dir --work-tree --manifest-path --config --context --namespace
  --profile --region --project --kubeconfig --cwd --prefix --filter --workspace --dir --directory --hostname --token --scope -path -database`);

export function matcherOf<Kind extends string>(
  kinds: readonly Kind[],
  table: CommandTable<Kind>,
): (call: Call) => Kind | undefined {
  const rows = new Map<string, { kind: Kind; words: string[] }[]>();
  for (const kind of kinds) {
    for (const [programs = '', ...words] of (table[kind] ?? []).map((row) => row.split(' '))) {
      for (const program of programs.split('|')) rows.set(program, [...(rows.get(program) ?? []), { kind, words }]);
    }
  }
  return ({ program, args }) => {
    const candidates = rows.get(program);
    if (!candidates) return undefined;
    // `cargo +nightly test`
    const operands = operandsOf(args, VALUED).filter((word) => !word.startsWith('+'));
    return candidates.find(({ words }) => matches(words, args, operands))?.kind;
  };
}

const compiled = new Map<string, RegExp>();
const LONGEST_WORD = 200;

function matches(words: string[], args: string[], operands: string[]): boolean {
  let next = 0;
  return words.every((word) => {
    const pattern = compiled.get(word) ?? new RegExp(`^(?:${word.replace(/^[+!]/, '')})$`, 's');
    compiled.set(word, pattern);
    const fits = (arg: string): boolean => pattern.test(arg.slice(0, LONGEST_WORD));
    if (word.startsWith('+')) return args.some(fits);
    return word.startsWith('!') ? !args.some(fits) : fits(operands[next++] ?? '');
  });
}

/** Whether the step starts with the words of a command from the configuration, with or without its wrappers. */
export function startsWith(step: Step, command: string): boolean {
  const expected = command.trim().split(/\s+/).map(withoutDot);
  const own = [step.path, ...step.args];
  return [own, [step.program, ...step.args], [...step.wrappers, ...own]].some((words) =>
    expected.every((word, index) => word === withoutDot(words[index] ?? '')),
  );
}

function withoutDot(word: string): string {
  return word.replace(/^\.[/\\]/, '');
}

const REHEARSAL =
  /^(?:--help|-help|--version|(?:--?|-D)dry(?:[-_]?run)?(?:=(?!false|none|0).*)?|--just-print|--?what-?if|--pretend|--noop|--no-act|--simulate|--(?:preview|validate|plan)-only|--no-execute(?:-changeset)?)$/i;

/** The step only says what it would do. */
export function isRehearsal({ args }: Step): boolean {
  return args.some((word) => REHEARSAL.test(word)) || args.at(-1) === '-h' || args[0] === 'help';
}

// Commands that the parser leaves as the words or input of another: `ssh host 'cat a'`, `find -exec`, `bash <<EOF`.
import { afterOptions, typed } from '../../shell/syntax/arguments.ts';
import { parseLine } from '../../shell/syntax/parse-line.ts';
import type { Step } from '../../shell/syntax/step.ts';
import { wordSet } from '../../text/word-set.ts';

const SSH_OPTIONS = wordSet('-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W');
const SHELLS = wordSet('bash sh zsh dash ksh');
const MOST_LEVELS = 3;

/** The step, with the commands that it runs in place of the words that spell them. */
export function withNested(step: Step, level = 0): Step[] {
  if (level === MOST_LEVELS) return [step];
  const run = (line: string, changes?: Partial<Step>): Step[] =>
    (parseLine({ line, folder: step.folder, dialect: 'posix' })?.steps ?? []).flatMap((inner) =>
      withNested(
        Object.assign(inner, {
          adrift: inner.adrift || step.adrift,
          captured: inner.captured || step.captured,
          pipedTo: [...inner.pipedTo, ...step.pipedTo],
          redirections: [...step.redirections, ...inner.redirections],
          ...changes,
        }),
        level + 1,
      ),
    );
  const { program, args, input } = step;
  switch (program) {
    case 'ssh':
      return run(afterOptions(args, SSH_OPTIONS).slice(1).join(' ') || (input?.text ?? ''), { adrift: true });
    case 'eval':
      // Evaluating what a command printed loads it.
      return run(args.filter((word) => !/^(?:\$\(|`)/.test(word)).join(' '));
    case 'watch':
      return run(afterOptions(args, wordSet('-n')).join(' '));
    case 'su':
    case 'fish':
      return args.includes('-c') ? run(args[args.indexOf('-c') + 1] ?? '') : [step];
    case 'find':
    case 'fd': {
      const start = args.findIndex((word) => /^(?:-(?:exec|ok)(?:dir)?|-[xX]|--exec(?:-batch)?)$/.test(word));
      if (start < 0) return [step];
      // It is `find | xargs` in one command.
      const commands = typed(args.slice(start + 1)).replace(/ (?:';'|\+)(?: -exec(?:dir)?|$)/g, ';');
      const inner = run(commands, { wrappers: ['xargs'] });
      return [{ ...step, args: args.slice(0, start), pipedFrom: undefined, pipedTo: inner.slice(0, 1) }, ...inner];
    }
    default:
      if (input && SHELLS.has(program)) return [step, ...run(input.text)];
      if (program !== 'cat' || !input || input.exact) return [step];
      return [step, ...Array.from(input.text.matchAll(/\$\(([^()]+)\)/g)).flatMap(([, line = '']) => run(line))];
  }
}

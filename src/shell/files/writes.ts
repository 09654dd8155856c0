import { nameOf } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import type { Effects, FileChange } from '../effects.ts';
import { hasOption, operandsOf } from '../syntax/arguments.ts';
import { gitFolderOf, gitWords } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { inlineWrites } from './inline-writes.ts';
import { cmdletPaths, filesAmong } from './paths.ts';

type Write = Effects['writes'][number];

const SCRIPT_OPTIONS = wordSet('-e -f --expression --file -pe -ne');
const IN_PLACE = /^-[nErp0]{0,3}i|^--in-place/;

/** The files that the shell opens for a step, whether or not the step then succeeds. */
export function redirectedWrites(step: Step): Write[] {
  return step.redirections.flatMap(({ stream, path, append }) =>
    stream === 'in' || !path ? [] : { path, change: 'edited', ...(stream === 'out' && !append && printed(step)) },
  );
}

/** What a step prints, when the line spells it out. */
function printed({ program, args, input, unexpanded }: Step): { text: string } | undefined {
  if (program === 'cat' && !args.length && input?.exact) return { text: input.text };
  const isPlainEcho = program === 'echo' && !unexpanded.size && !args.some((word) => /^-|\\/.test(word));
  return isPlainEcho ? { text: `${args.join(' ')}\n` } : undefined;
}

/** The files that a step changes if it succeeds. A line does not tell whether a file that it overwrites was there. */
export function writesOf(step: Step): Write[] {
  const { program, args } = step;
  const as = (change: FileChange, words: string[]): Write[] =>
    filesAmong(step, words).map((path) => ({ path, change }));
  switch (program) {
    case 'tee': {
      const content = step.input?.exact ? { text: step.input.text } : step.pipedFrom && printed(step.pipedFrom);
      return as('edited', operandsOf(args)).map((write) =>
        hasOption(args, '-a', '--append') ? write : { ...write, ...content },
      );
    }
    case 'sed':
    case 'gsed':
    case 'perl': {
      if (!args.some((word) => IN_PLACE.test(word))) return [];
      // BSD sed takes the backup's suffix as a word of its own.
      const operands = operandsOf(
        args.filter((word, index) => !(args[index - 1] === '-i' && /^(?:\.\w+)?$/.test(word))),
        SCRIPT_OPTIONS,
      );
      return as('edited', operands.slice(args.some((word) => SCRIPT_OPTIONS.has(word)) ? 0 : 1));
    }
    case 'touch':
      return as('edited', operandsOf(args, wordSet('-t -d -r')));
    case 'rm':
    case 'unlink':
      // `git rm -r .` leaves the folder itself.
      return as(
        'deleted',
        operandsOf(args).filter((word) => word !== '.'),
      );
    case 'cp':
    case 'mv':
      return hasOption(args, '-t', '--target-directory', '-n')
        ? []
        : transfers(step, operandsOf(args), program === 'mv');
    case 'git':
      return gitWrites(step);
    case 'set-content':
    case 'add-content':
    case 'clear-content':
    case 'out-file':
      return as('edited', cmdletPaths(args).slice(0, 1));
    case 'new-item':
      return args.some((word) => /^(?:directory|junction|-name)$/i.test(word)) ? [] : as('created', cmdletPaths(args));
    case 'remove-item':
      return as('deleted', cmdletPaths(args));
    case 'copy-item':
    case 'move-item':
      return transfers(step, cmdletPaths(args), program === 'move-item');
    case 'rename-item': {
      // The new name stays in the folder of the old.
      const [old = '', name = ''] = cmdletPaths(args);
      const isSpelt = name !== '' && !step.unexpanded.has(name) && !step.unexpanded.has(old);
      return [
        ...as('deleted', [old]),
        ...as('edited', isSpelt ? [`${old}/../${nameOf(name.replaceAll('\\', '/'))}`] : []),
      ];
    }
    default:
      return inlineWrites(step).map((path) => ({ path, change: 'edited' }));
  }
}

function gitWrites(step: Step): Write[] {
  const [verb, ...args] = gitWords(step.args);
  if ((verb !== 'mv' && verb !== 'rm') || hasOption(args, '--cached', '-n', '--dry-run')) return [];
  const adrift = step.adrift || step.args.slice(0, -args.length).some((word) => step.unexpanded.has(word));
  return writesOf({ ...step, program: verb, args, folder: gitFolderOf(step), adrift });
}

function transfers(step: Step, operands: string[], moves: boolean): Write[] {
  const sources = operands.slice(0, -1);
  const target = operands.at(-1) ?? '';
  const [destination] = filesAmong(step, [target]);
  const hasExtension = (path: string): boolean => /.\.\w+$/.test(nameOf(path));
  return filesAmong(step, sources).flatMap((source): Write[] => {
    const gone: Write[] = moves ? [{ path: source, change: 'deleted' }] : [];
    if (!destination) return gone;
    const isFolder =
      sources.length > 1 ||
      /(?:[/\\]|^\.\.?)$/.test(target) ||
      (hasExtension(source) && !nameOf(destination).includes('.'));
    return [...gone, { path: isFolder ? `${destination}/${nameOf(source)}` : destination, change: 'edited' }];
  });
}

// Where one step's output ends and the next one's starts, when the line echoes nothing between them.
import { hasOption } from '../syntax/arguments.ts';
import { tasksOf } from '../syntax/scripts.ts';
import { type Step, sends } from '../syntax/step.ts';
import { cutOf, speaks } from './view.ts';

/** `> shop@1.0.0 test`, to which pnpm adds the folder. The script's text follows on the next line. */
const BANNER = /^> (?:\S+@\S* )?([\w:-]+)(?: (?:\/|[A-Z]:).*)?$/;
const RUNS_SCRIPTS = /\b(?:p?npm|yarn|run-[sp]|turbo|lerna|nx|concurrently|make)\b/;

/** The package script that a step announces, if nothing keeps its first lines from the output. */
function announcedScript(step: Step): string | undefined {
  const { program, args, pipedTo, captured, background, repeated } = step;
  if (!/^p?npm$/.test(program) || pipedTo.length || captured || background || repeated) return undefined;
  if (sends(step, 'out') || sends(step, 'error') || hasOption(args, '-s', '--silent', '--loglevel', '--if-present'))
    return undefined;
  return /^(?:t|test)$/.test(args[0] ?? '')
    ? 'test'
    : args[0] === 'run' || program === 'pnpm'
      ? tasksOf(step)[0]
      : undefined;
}

/**
 * For package scripts that run one after another: the line of each one's banner, or -1 for one that never began.
 * It says nothing if any banner may be that of a script within a script.
 */
export function bannerLines(steps: Step[], lines: string[]): Map<Step, number> {
  const speakers = steps.filter(speaks);
  const first = speakers.findIndex(announcedScript);
  const others = speakers.findIndex((step, index) => index > first && !announcedScript(step));
  const scripts = first < 0 ? [] : speakers.slice(first, others < 0 ? undefined : others);
  const starts = new Map<Step, number>();
  if (scripts.length < 2 || new Set(scripts.map(({ program }) => program)).size > 1) return starts;
  const banners = lines.flatMap((line, at) => {
    const [name, text = ''] = [BANNER.exec(line)?.[1], lines[at + 1]];
    return name && text.startsWith('> ') ? { name, text, at } : [];
  });
  if (!banners.length || lines.some((line) => /missing script/i.test(line))) return starts;
  for (const step of scripts) {
    const name = announcedScript(step);
    const own = [`pre${name}`, name, `post${name}`].flatMap((part) =>
      banners[0]?.name === part ? banners.splice(0, 1) : [],
    );
    if (own.some(({ text }) => RUNS_SCRIPTS.test(text)) && banners.length) return new Map();
    // `pnpm eslint` runs a program, and has no banner.
    if (own[0] || step.program === 'npm' || /^(?:test|run)$/.test(step.args[0] ?? ''))
      starts.set(step, own[0]?.at ?? -1);
  }
  return banners.length && others < 0 ? new Map() : starts;
}

/** For steps that each end in `tail` or `head`: the line where each one's window starts, if all of them are full. */
export function windowLines(steps: Step[], lines: string[]): Map<Step, number> {
  const starts = new Map<Step, number>();
  let at = 0;
  for (const step of steps.filter(speaks)) {
    const filter = step.pipedTo.at(-1);
    const size = filter && !step.repeated && !step.background && cutOf(filter)?.lines;
    if (!size) return new Map();
    starts.set(step, at);
    at += size;
  }
  return at === lines.findLastIndex(Boolean) + 1 ? starts : new Map();
}

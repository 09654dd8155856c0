import { groupBy } from '../../text/groups.ts';
import { nameOf } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import { afterOptions, valuesOf } from './arguments.ts';

interface Wrapper {
  /** Options that take a value. */
  valued?: string;
  /** Options that name the folder to run in. */
  chdir?: string;
  /** Operands before the command: a duration, a service. */
  skip?: number;
  /** The command runs on another file system. */
  remote?: boolean;
  /** The command may be given as one quoted word. */
  quoted?: boolean;
}

const CONTAINER = {
  valued:
    '-f --file -p --project-name --profile -e --env --env-file -u --user -w --workdir -v --volume --name --network',
  skip: 1,
  remote: true,
};
const NODE_PACKAGE = {
  valued: '-p --package --filter -F -w --workspace -C --dir --prefix',
  chdir: '-C --dir --prefix',
};
const UV = {
  valued: '--with --from --python -p --project --directory --extra --group --package --env-file --with-requirements',
  chdir: '--directory',
};

/** Programs that run the rest of their arguments as a command, by their leading words. */
const WRAPPERS: Record<string, Wrapper> = {
  'command, builtin, exec, nohup, setsid, winpty, caffeinate, unbuffer, cross-env, corepack, rtk, fvm, xcrun': {},
  'poetry run, pipenv run, pdm run, rye run, pipx run, bundle exec, composer exec, rbenv exec, asdf exec': {},
  'python -m, py -m, dotnet tool run, go tool, devbox run, op run, doppler run, c8, nyc': {},
  'coverage run': { valued: '--source --rcfile --include --omit' },
  env: { valued: '-u --unset -C --chdir', chdir: '-C --chdir' },
  'time, nice, stdbuf, xvfb-run': { valued: '-f -n -o -s' },
  'sudo, doas': { valued: '-u -g -D', chdir: '-D' },
  'timeout, gtimeout': { valued: '-k -s --signal --kill-after', skip: 1 },
  'direnv exec, rustup run,  flock': { skip: 1 },
  'dotenv, dotenvx run': { valued: '-e -f -c' },
  'conda run, mamba run, micromamba run': { valued: '-n --name -p --prefix' },
  'npx, pnpx, bunx, bun x, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx': NODE_PACKAGE,
  'uv run, uvx, uv tool run': UV,
  'mise exec, mise x, nix develop, nix shell': {},
  xargs: { valued: '-n -I -P -L -d', remote: true },
  'docker exec, docker run, podman exec, podman run': CONTAINER,
  'docker compose exec, docker compose run, docker-compose exec, docker-compose run': CONTAINER,
  'kubectl exec': { valued: '-n --namespace -c --container --context', skip: 1, remote: true },
  'sail, ddev exec, lando': { remote: true },
  'heroku run, kamal app exec': { valued: '-a --app -r --remote -s --size -e --env -d', remote: true, quoted: true },
  'fly ssh console, flyctl ssh console': { valued: '-a --app -u --user -r --region', remote: true, quoted: true },
  'dokku run': { skip: 1, remote: true },
  'railway run, infisical run': { valued: '-s --service -e --environment --env --path' },
  'aws-vault exec': { skip: 1 },
};

const ENTRIES = Object.entries(WRAPPERS).flatMap(([names, wrapper]) =>
  names.split(', ').map((name) => ({ ...wrapper, words: name.split(' '), options: wordSet(wrapper.valued ?? '') })),
);
const BY_PROGRAM = groupBy(ENTRIES, ({ words }) => words[0] ?? '');
const TAKES_TOOLS_FIRST = wordSet('mise nix');

export interface Unwrapped {
  wrappers: string[];
  words: string[];
  folders: string[];
  remote: boolean;
}

export function programOf(path: string): string {
  if (/^[a-z-]*$/.test(path)) return path;
  return nameOf(path.replaceAll('\\', '/'))
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat|phar)$|(?<=.)@[\w.^~-]+$/, '')
    .replace(/^python[\d.]+$/, 'python');
}

export function unwrap(all: string[]): Unwrapped {
  const folders: string[] = [];
  let words = all;
  let remote = false;
  let quoted = false;
  for (let peeled = peel(words); peeled && all.length - words.length < 100; peeled = peel(words)) {
    const { wrapper, rest } = peeled;
    if (wrapper.chdir) folders.push(...valuesOf(words.slice(0, -rest.length), ...wrapper.chdir.split(' ')));
    remote ||= wrapper.remote === true;
    quoted = wrapper.quoted === true;
    words = rest;
  }
  const wrappers = all.slice(0, all.length - words.length);
  const [first = '', ...others] = words;
  return { wrappers, words: quoted ? [...first.split(' ', 100), ...others] : words, folders, remote };
}

function peel(words: string[]): { wrapper: Wrapper; rest: string[] } | undefined {
  const program = programOf(words[0] ?? '');
  // `command -v jest` only looks the program up.
  if (program === 'command' && /^-v$/i.test(words[1] ?? '')) return undefined;
  for (const wrapper of BY_PROGRAM.get(program) ?? []) {
    let rest = afterWords(words.slice(1), wrapper.words.slice(1), wrapper.options);
    if (TAKES_TOOLS_FIRST.has(program))
      rest = rest.slice(rest.findIndex((word) => /^-(?:-|c|-command)$/.test(word)) + 1);
    rest = afterOptions(afterOptions(rest, wrapper.options).slice(wrapper.skip));
    const start = rest.findIndex((word) => !/^\w+=/.test(word));
    if (start >= 0) return { wrapper, rest: rest.slice(start) };
  }
  return undefined;
}

function afterWords(args: string[], expected: string[], valued: ReadonlySet<string>): string[] {
  return expected.reduce((rest, word) => {
    const start = word.startsWith('-')
      ? rest.slice(rest.findIndex((arg) => !/^-[uBIq]$/.test(arg)))
      : afterOptions(rest, valued);
    return start[0] === word ? start.slice(1) : [];
  }, args);
}

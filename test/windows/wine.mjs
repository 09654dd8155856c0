// A Windows Node on Linux: the system's Wine, and conda-forge's builds of Node and two shells in a cache outside the project.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const RELEASE = process.env.WINDOWS_NODE || '22';
const CACHE = resolve(
  process.env.WINDOWS_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dogear-windows'),
);
const TIMEOUT_MS = 900_000;
const NOISE = /^wine: Read access denied for device.*\n/gm;

const isInstalled = (program) => !spawnSync(program, ['--version'], { stdio: 'ignore' }).error;

function run(program, args, env = {}) {
  const { status } = spawnSync(program, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed.`);
}

function installWine() {
  if (isInstalled('wine')) return;
  const install = ['install', '--yes', '-qq', '--no-install-recommends', 'wine', 'wine64'];
  if (process.getuid() !== 0 || !isInstalled('apt-get'))
    throw new Error(`Wine was not found. On Debian or Ubuntu, run: sudo apt-get ${install.join(' ')}`);
  console.error('Installing Wine.');
  run('apt-get', ['update', '-qq']);
  run('apt-get', install, { DEBIAN_FRONTEND: 'noninteractive' });
}

/** The folder gets its name last, so that a download that was cut short is not taken for the package. */
function installPackage(name, release) {
  const folder = join(CACHE, `${name}-${release}`);
  if (existsSync(folder)) return folder;
  if (!isInstalled('micromamba')) throw new Error(`micromamba was not found. It fetches ${name} for Windows.`);
  console.error(`Fetching ${name} ${release} for Windows into ${CACHE}.`);
  const partial = `${folder}-partial`;
  rmSync(partial, { recursive: true, force: true });
  run('micromamba', [
    ...['create', '--yes', '--root-prefix', join(CACHE, 'packages'), '--prefix', partial],
    ...['--platform', 'win-64', '--override-channels', '--channel', 'conda-forge', `${name}=${release}`],
  ]);
  renameSync(partial, folder);
  return folder;
}

/** Wine shows Linux's root as drive Z. */
export const windowsPath = (path) => `Z:${resolve(path).replaceAll('/', '\\')}`;

/** Runs a Windows Node with these arguments, prints its output and gives its exit status. */
export function runUnderWine(args) {
  installWine();
  const node = installPackage('nodejs', RELEASE);
  const powershell = join(installPackage('powershell', '7.5'), 'powershell');
  // MSYS2's bash, from which Git Bash is made. Under Wine it can start one command, but not fork.
  const bash = join(installPackage('m2-bash', '5.2'), 'Library/usr/bin');
  const [prefix, log] = [join(CACHE, 'prefix'), join(CACHE, `output-${process.pid}`)];
  const env = {
    PATH: process.env.PATH,
    HOME: join(CACHE, 'home'),
    LANG: 'C.UTF-8',
    WINEPREFIX: prefix,
    WINEPATH: [node, powershell, bash].map(windowsPath).join(';'),
    WINEDEBUG: '-all',
  };
  mkdirSync(env.HOME, { recursive: true });

  // Under Wine, Node cannot open a Linux pipe, and Wine's services would hold one open. A file stands in.
  const output = openSync(log, 'w');
  const wine = (rest, more = {}) =>
    spawnSync('wine', rest, { env: { ...env, ...more }, stdio: ['ignore', output, output], timeout: TIMEOUT_MS })
      .status ?? 1;
  try {
    // This makes the prefix if there is none. Wine 8 poses as Windows 7, on which Node does not start.
    // The overrides keep it from offering to download Mono and Gecko. PowerShell would not start with them.
    const failure = wine(['winecfg', '-v', 'win10'], { WINEDLLOVERRIDES: 'mscoree,mshtml=' });
    return failure || wine([join(node, 'node.exe'), ...args]);
  } finally {
    closeSync(output);
    process.stdout.write(readFileSync(log, 'utf8').replace(NOISE, ''));
    rmSync(log);
  }
}

import type { Command } from 'commander';
import { description, version } from '../../package.json';
import { HOSTS } from '../hosts/list.ts';
import { codeOf, Failure, messageOf } from '../runtime/failure.ts';
import { remark } from '../terminal/print.ts';
import { registerAudit } from './audit.ts';
import { registerBrief } from './brief.ts';
import { registerDiff } from './diff.ts';
import { registerDoctor } from './doctor.ts';
import { registerGuard } from './guard.ts';
import { registerHandoff } from './handoff.ts';
import { registerInit } from './init.ts';
import { registerLog } from './log.ts';
import { examples } from './options.ts';
import { registerPin } from './pin.ts';
import { registerPlan } from './plan.ts';
import { registerReport } from './report.ts';
import { registerReset } from './reset.ts';
import { registerSessions } from './sessions.ts';
import { registerStatus } from './status.ts';
import { registerTask } from './task.ts';
import { registerUninstall } from './uninstall.ts';
import { WordsCommand } from './words-command.ts';

const GROUPS: [heading: string, registrations: ((program: Command) => void)[]][] = [
  [
    'Look:',
    [
      registerStatus,
      registerBrief,
      registerLog,
      registerSessions,
      registerPlan,
      registerDiff,
      registerReport,
      registerAudit,
    ],
  ],
  ['Steer:', [registerPin, registerTask, registerHandoff, registerGuard, registerReset]],
  ['Set up:', [registerInit, registerDoctor, registerUninstall]],
];

/** Only the help is here. With a host's name, main.ts runs the hook without loading the parser. */
function registerHook(program: Command): void {
  program
    .command('hook', { hidden: true })
    .description('what the hosts call, with their payload on stdin; it always exits with 0')
    .argument('[host]', HOSTS.map(({ name }) => name).join(', '))
    .allowUnknownOption()
    .allowExcessArguments()
    .action((_host, _options, command: Command) => command.outputHelp());
}

function explain(error: unknown): string {
  if (error instanceof Failure) return error.message;
  if (codeOf(error)) return `${messageOf(error)}. Check that path and its permissions.`;
  return `This is a fault in dogear. ${error instanceof Error ? error.stack : error}`;
}

export async function runProgram(argv: string[]): Promise<void> {
  // A reader such as `head` may leave before the end, which is no fault.
  process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));
  const program = new WordsCommand('dogear')
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for the options and examples. Words after -- are never options.')
    .addHelpText(
      'after',
      examples(
        'dogear init      attach the hooks',
        'dogear status    see where the task stands',
        'dogear brief     read what the agent would get',
      ),
    );
  for (const [heading, registrations] of GROUPS) {
    program.commandsGroup(heading);
    for (const register of registrations) register(program);
  }
  registerHook(program);
  program.helpCommand('help [command]', "show a command's options and examples");
  try {
    await (argv.length > 2 ? program.parseAsync(argv) : program.outputHelp());
  } catch (error) {
    remark(`dogear: ${explain(error)}`);
    process.exitCode = 1;
  }
}

import type { Command } from 'commander';
import { HOSTS } from '../hosts/list.ts';

/** Only the help is here. With a host's name, the entry point runs the hook without loading the parser. */
export function registerHook(program: Command): void {
  program
    .command('hook')
    .description('what the hosts call, with their payload on stdin; it always exits with 0')
    .argument('[host]', HOSTS.map(({ name }) => name).join(', '))
    .allowUnknownOption()
    .allowExcessArguments()
    .action((_host, _options, command: Command) => command.outputHelp());
}

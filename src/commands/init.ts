import type { Command } from 'commander';
import { HOSTS } from '../hosts/list.ts';
import type { SetupOptions } from '../setup/init.ts';
import { examples } from './examples.ts';

export function registerInit(program: Command): void {
  program
    .command('init')
    .description("attach dogear's hooks to your coding agents")
    .option('--host <name...>', `only these agents: ${HOSTS.map(({ name }) => name).join(', ')}`)
    .option('--project', "use this project's settings instead of your own")
    .option('--dry-run', 'show the change without making it')
    .addHelpText(
      'after',
      examples(
        'dogear init              attach to every agent found, in all your projects',
        'dogear init --project    attach in this project only',
        'dogear init --dry-run    see the change first',
      ),
    )
    .action(async (options: SetupOptions) => (await import('../setup/init.ts')).init(options));
}

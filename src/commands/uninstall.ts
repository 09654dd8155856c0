import type { Command } from 'commander';
import type { SetupOptions } from '../setup/init.ts';
import { examples } from './examples.ts';

export function registerUninstall(program: Command): void {
  program
    .command('uninstall')
    .description("remove dogear's hooks and leave all other settings alone")
    .option('--host <name...>', 'only from these agents')
    .option('--project', "only from this project's settings")
    .option('--dry-run', 'show the change without making it')
    .addHelpText(
      'after',
      examples(
        'dogear uninstall              remove every hook that init added, in any project',
        "dogear uninstall --project    remove those in this project's settings",
      ),
    )
    .action(async (options: SetupOptions) => (await import('../setup/uninstall.ts')).uninstall(options));
}

import type { Command } from 'commander';
import { removeUnusedLauncher, type SetupOptions, uninstallHooks } from '../setup/install.ts';
import { say } from '../terminal/print.ts';
import { printable } from '../text/printable.ts';
import { examples } from './options.ts';
import { commandContext } from './run.ts';
import { reportEdits } from './setup-view.ts';

async function uninstall(options: SetupOptions): Promise<void> {
  const context = await commandContext();
  const result = await uninstallHooks(context, options);
  reportEdits(result, 'hooks removed from', options.dryRun);
  const hadHooks = result.results.length > 0;
  if (!hadHooks) say('There are no hooks to remove.');
  if (options.dryRun) return;
  const noneLeft = await removeUnusedLauncher(context);
  if (hadHooks && noneLeft) say(`Records and backups stay in ${printable(context.store.home)} until you delete it.`);
}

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
        'dogear uninstall              remove every hook that init added, anywhere',
        "dogear uninstall --project    remove those in this project's settings",
      ),
    )
    .action(uninstall);
}

import type { Command } from 'commander';
import type { Context } from '../context.ts';
import { HOSTS } from '../hosts/list.ts';
import { installHooks, type SetupOptions } from '../setup/install.ts';
import { say } from '../terminal/print.ts';
import { examples } from './options.ts';
import { withContext } from './run.ts';
import { reportEdits } from './setup-view.ts';

async function init(options: SetupOptions, context: Context): Promise<void> {
  const result = await installHooks(context, options);
  reportEdits(result, 'hooks set up in', options.dryRun);
  if (options.dryRun) return;
  if (options.project) say('The hooks name a path on this machine, so keep them out of version control.');
  say('`dogear doctor` tests the hooks, and `dogear status` shows what they record.');
}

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
    .action((options: SetupOptions) => withContext((context) => init(options, context)));
}

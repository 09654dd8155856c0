import type { Command } from 'commander';
import { Failure } from '../runtime/failure.ts';
import { switchGuards } from '../setup/install.ts';
import { say } from '../terminal/print.ts';
import { listGuards, testGuards } from './guard-view.ts';
import type { QueryOptions } from './options.ts';
import { examples, withSelection } from './options.ts';
import { commandContext, withContext } from './run.ts';
import { reportEdits } from './setup-view.ts';
import { defaultCommand } from './words-command.ts';

async function turnGuards(state: 'on' | 'off', dryRun = false): Promise<void> {
  const on = state === 'on';
  const result = await switchGuards(await commandContext(), on, dryRun);
  reportEdits(result, `guards turned ${state} in`, dryRun);
  if (result.results.length === 0) {
    if (on) throw new Failure('dogear is not attached to any agent. Run `dogear init` first.');
    say('Guards are off: dogear is not attached to any agent.');
  }
  if (on && !dryRun) say('Restart running sessions to apply this. `dogear guard list` shows what is refused.');
}

export function registerGuard(program: Command): void {
  const guard = program
    .command('guard')
    .description('refuse repeated actions, reads of secret files and what your own rules forbid')
    .addHelpText(
      'after',
      examples(
        'dogear guard on                   check each tool call before it runs',
        'dogear guard list                 see what is active, and where',
        'dogear guard test "cat .env"      see what would happen, and why',
      ),
    );
  for (const [name, description] of [
    ['on', 'add the before-tool hook wherever dogear is attached'],
    ['off', 'remove that hook, so that a tool call costs nothing'],
  ] as const) {
    guard
      .command(name)
      .description(description)
      .option('--dry-run', 'show the change without making it')
      .action(({ dryRun }: { dryRun?: boolean }) => turnGuards(name, dryRun));
  }
  defaultCommand(guard, 'list')
    .description('show the guards of this project, and the hosts that enforce them')
    .option('--json', 'print JSON')
    .action(({ json = false }: { json?: boolean }) => withContext((context) => listGuards(json, context)));
  withSelection(guard.command('test'))
    .description('show what the guards would do with a command or a path, without running or changing anything')
    .argument('<command-or-path...>', 'a shell line in quotes, or a path to try both reading and editing')
    .option('--tool', "take it as a tool's name")
    .addHelpText(
      'after',
      examples(
        'dogear guard test "git commit -am wip"',
        'dogear guard test src/legacy/tax.js',
        'dogear guard test --tool Grep',
      ),
    )
    .action((words: string[], options: QueryOptions) => withContext((context) => testGuards(words, options, context)));
}

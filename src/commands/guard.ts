import type { Command } from 'commander';
import { examples } from './examples.ts';
import type { TestOptions } from './guard-test.ts';
import { withSelection } from './selection.ts';
import { defaultCommand } from './words-command.ts';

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
      .action(async ({ dryRun }: { dryRun?: boolean }) =>
        (await import('../setup/guards.ts')).switchGuards(name === 'on', dryRun),
      );
  }
  defaultCommand(guard, 'list')
    .description('show the guards of this project, and the hosts that enforce them')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => (await import('./guard-list.ts')).listGuards(json));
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
    .action(async (words: string[], options: TestOptions) =>
      (await import('./guard-test.ts')).testGuards(words, options),
    );
}

import type { Command } from 'commander';
import { examples } from './examples.ts';

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('test the installed hooks and say what to fix')
    .addHelpText('after', '\nChanges nothing. Exits with 1 if there is a problem; warnings do not count.')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'dogear doctor           check the hooks that apply in this project',
        'dogear doctor --json    the same findings, for a script',
      ),
    )
    .action(async (options: { json?: boolean }) => (await import('../setup/doctor.ts')).doctor(options));
}

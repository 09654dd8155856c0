import type { Command } from 'commander';
import type { Diagnostic } from '../hosts/contract/setup.ts';
import { diagnose } from '../setup/doctor.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { wrapped } from '../terminal/width.ts';
import { count } from '../text/phrases.ts';
import { printable } from '../text/printable.ts';
import { examples } from './options.ts';
import { contextAsItIs } from './run.ts';

const COLOURS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;
const LABEL_WIDTH = 9;

function linesOf({ level, message, fix }: Diagnostic): string[] {
  const line = `  ${paint(COLOURS[level], level.padEnd(LABEL_WIDTH))}${printable(message)}`;
  const lines = fix ? [line, `  ${' '.repeat(LABEL_WIDTH)}${paint('dim', fix)}`] : [line];
  return lines.map((text) => wrapped(text, LABEL_WIDTH + 2));
}

async function doctor({ json }: { json?: boolean }): Promise<void> {
  const groups = await diagnose(await contextAsItIs());
  const all = groups.flatMap(({ subject, diagnostics }) =>
    diagnostics.map((diagnostic) => ({ subject, ...diagnostic })),
  );
  const problems = all.filter(({ level }) => level === 'problem').length;
  if (problems > 0) process.exitCode = 1;
  if (json) return printJson({ ok: problems === 0, findings: all });
  for (const { subject, diagnostics } of groups) print(paint('bold', subject), ...diagnostics.flatMap(linesOf), '');
  print(problems > 0 ? `${count(problems, 'problem')} to fix.` : 'No problems.');
}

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
    .action(doctor);
}

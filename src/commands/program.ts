import { Command } from 'commander';
import { description, version } from '../../package.json';
import { Failure } from '../failure.ts';

export async function runProgram(argv: string[]): Promise<void> {
  const program = new Command('dogear').description(description).version(version);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    process.stderr.write(`dogear: ${error.message}\n`);
    process.exitCode = 1;
  }
}

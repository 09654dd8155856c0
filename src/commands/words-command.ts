import { Command, type ParseOptionsResult } from 'commander';

const OPTION = /^-[^\s=]*(?:=|$)/;

/** No option has a space in its name, so "--force is banned" and "- use cents" are taken as words. */
export class WordsCommand extends Command {
  override createCommand(name?: string): Command {
    return new WordsCommand(name);
  }

  override parseOptions(argv: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(argv);
    if (unknown.some((word) => OPTION.test(word))) return { operands, unknown };
    return { operands: [...operands, ...unknown], unknown: [] };
  }
}

/** Left alone, a default command would report a mistyped sibling as an argument too many for itself. */
export function defaultCommand(parent: Command, name: string): Command {
  return parent
    .command(name, { isDefault: true })
    .allowExcessArguments()
    .hook('preAction', (command) => {
      const names = parent.commands.map((sibling) => sibling.name()).join(', ');
      if (command.args.length) command.error(`error: unknown command '${command.args[0]}'. Choose from: ${names}.`);
    });
}

import { createInterface } from 'node:readline';

/** No, unless the person types yes. */
export function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    // Ctrl-C and Ctrl-D close it with the cursor still after the question.
    const leave = (): void => {
      process.stderr.write('\n');
      resolve(false);
    };
    terminal.on('close', leave);
    terminal.question(`${question} [y/N] `, (answer) => {
      resolve(/^y(?:es)?$/i.test(answer.trim()));
      terminal.off('close', leave).close();
    });
  });
}

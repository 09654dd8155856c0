// Hooks run far more often than people's commands, so they never load the command-line parser.
const [command, host] = process.argv.slice(2);

if (command === 'hook' && host && !host.startsWith('-')) {
  void import('./hooks/run.ts').then(({ runHook }) => runHook(host));
} else {
  void import('./commands/program.ts').then(({ runProgram }) => runProgram(process.argv));
}

// The executable. It imports the rest only after the compile cache is on, and a hook never loads the command parser.
import { useCompileCache } from './runtime/compile-cache.ts';

useCompileCache(process.env);
const [command, host] = process.argv.slice(2);

if (command === 'hook' && host && !host.startsWith('-')) {
  void import('./hooks/run.ts').then(({ runHook }) => runHook(host));
} else {
  void import('./commands/program.ts').then(({ runProgram }) => runProgram(process.argv));
}

// npm run test:windows runs story.ts in a Windows Node: this one on Windows, or one under Wine on Linux.
import { spawnSync } from 'node:child_process';
import { bundled } from '../../scripts/bundled.mjs';
import { runUnderWine, windowsPath } from './wine.mjs';

const args = process.argv.slice(2);
const story = await bundled('test/windows/story.ts');
if (process.platform === 'win32') {
  process.exitCode = spawnSync(process.execPath, [story, ...args], { stdio: 'inherit' }).status ?? 1;
} else if (process.platform === 'linux' && process.arch === 'x64') {
  process.exitCode = runUnderWine([windowsPath(story), ...args]);
} else {
  console.error('This needs Windows, or Linux on x64.');
  process.exitCode = 1;
}

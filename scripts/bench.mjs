import { pathToFileURL } from 'node:url';
import { bundled } from './bundled.mjs';

await import(pathToFileURL(await bundled('bench/run.ts')).href);

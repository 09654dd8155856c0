import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`== ${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

/** The licence of every package that has code in these chunks. */
export function noticesFor(chunks) {
  const folders = chunks
    .flatMap(({ modules }) => Object.entries(modules))
    .filter(([, { renderedLength }]) => renderedLength > 0)
    .flatMap(([id]) => PACKAGE_FOLDER.exec(id.replaceAll('\\', '/')) ?? []);
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  return `${["dogear's bundle holds code from these packages.", ...notices].join('\n\n\n')}\n`;
}

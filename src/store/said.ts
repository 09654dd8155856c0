// Some hosts keep nothing that a hook adds, and need the same bytes with every request. This is read before each of
// those requests, so it loads no validator.

import { readText } from '../disk/files.ts';
import { asObject, asString, parseJson } from '../text/json.ts';
import { sessionsFolder } from './layout.ts';

export interface Said {
  /** The host's name for what it was said about, such as one compaction. */
  about: string;
  text: string;
}

export function saidPath(key: string): string {
  return sessionsFolder(key, 'said.json');
}

/** Empty if there was nothing to say, and undefined if that is not known yet. */
export function saidAbout(key: string, about: string): string | undefined {
  const said = asObject(parseJson(readText(saidPath(key)) ?? ''));
  return said.about === about ? asString(said.text) : undefined;
}

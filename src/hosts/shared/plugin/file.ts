import { asObject, parseJson } from '../../../text/json.ts';
import type { Feature, OwnFile } from '../../contract/setup.ts';
import type { Settings } from './launcher.ts';

const HEADING = '// Written by `dogear init`, which replaces it. `dogear uninstall` removes it.';
const SETTINGS = /^\ufeff?\/\/ Written by `dogear init`.*\s+const DOGEAR = (.*)/;
const FEATURES: Feature[] = ['guard', 'finish'];

/** JSON leaves the line and paragraph separators as they are, and a path may hold one. */
function oneLine(settings: Settings): string {
  return JSON.stringify(settings).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

function featuresIn(text: string): Feature[] | undefined {
  const settings = SETTINGS.exec(text)?.[1];
  if (settings === undefined) return undefined;
  const features = [asObject(parseJson(settings.replace(/;$/, ''))).features].flat();
  return FEATURES.filter((feature) => features.includes(feature));
}

/** A module that the client loads: its settings as the constant `DOGEAR`, and then the `bundle`. */
export function pluginFile(host: string, bundle: string): OwnFile {
  return {
    kind: 'own',
    // Sorted, so that the same features always give the same text, which `doctor` compares.
    content: ({ launcher }, features) =>
      `${HEADING}\nconst DOGEAR = ${oneLine({ host, launcher, features: [...features].sort() })};\n${bundle}`,
    featuresIn,
  };
}

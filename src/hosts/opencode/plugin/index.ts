// Runs inside the client. This folder is bundled into one file, which imports nothing but Node's own modules.
import { type Settings, safely } from '../../shared/plugin/launcher.ts';
import { type ContextV1, hooksForV1 } from './v1.ts';
import { type ContextV2, setUpV2 } from './v2.ts';

/** `dogear init` defines it at the top of the file. */
declare const DOGEAR: Settings;

// https://opencode.ai/docs/build/plugins/migrate-v1
export default {
  id: 'dogear',
  server: async (context: ContextV1) => hooksForV1(context, DOGEAR),
  setup: (context: ContextV2) => safely(() => setUpV2(context, DOGEAR)),
};

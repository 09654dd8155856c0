import { configureAs, opencode } from './opencode.ts';

const PLATFORM = `@kilocode/cli-${process.platform}-${process.arch}`;

export const kilo = {
  ...opencode,
  name: 'kilo',
  host: 'kilo',
  package: `${PLATFORM}@7.7.9`,
  executable: `${PLATFORM}/bin/kilo`,

  configure(stage) {
    configureAs('kilo', stage);
    for (const part of ['SESSION_INGEST', 'SHARE', 'PRESENCE', 'CODEBASE_INDEXING'])
      stage.env[`KILO_DISABLE_${part}`] = '1';
    Object.assign(stage.env, { KILO_TELEMETRY_LEVEL: 'off', KILO_NO_DAEMON: '1' });
  },
};

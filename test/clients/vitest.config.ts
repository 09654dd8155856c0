import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/clients/*.test.ts'],
    globalSetup: ['test/clients/install.ts'],
    setupFiles: ['test/support/isolate.ts'],
    fileParallelism: false,
    testTimeout: 300_000,
  },
});

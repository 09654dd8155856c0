import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/clients/*.test.ts'],
    globalSetup: ['test/clients/install.ts'],
    setupFiles: ['test/support/isolate.ts'],
    // A file for one client is empty when that client is not chosen.
    passWithNoTests: true,
    fileParallelism: false,
    testTimeout: 300_000,
  },
});

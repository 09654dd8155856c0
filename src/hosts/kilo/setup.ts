import type { HostSetup } from '../contract/setup.ts';
import { setupFor } from '../opencode/setup.ts';

// The earliest release that has been tried.
export const setup: HostSetup = setupFor({ name: 'kilo', title: 'Kilo', minimumVersion: '7.7.9' });

import type { Host } from './host.ts';

export const HOSTS: Host[] = [];

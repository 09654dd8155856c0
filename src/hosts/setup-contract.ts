export type HostSetup = Record<string, never>;

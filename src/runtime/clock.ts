export interface Clock {
  /** In epoch milliseconds. */
  now(): number;
  /** Minutes that local time is ahead of UTC at a given moment. */
  zoneOffset: (at: number) => number;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  zoneOffset: (at) => -new Date(at).getTimezoneOffset(),
};

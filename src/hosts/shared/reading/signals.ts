/** The exit statuses of SIGINT, SIGKILL and SIGTERM. */
export function wasKilled(exitCode: number | undefined): boolean {
  return exitCode === 130 || exitCode === 137 || exitCode === 143;
}

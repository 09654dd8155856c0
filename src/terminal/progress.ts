const BAR_WIDTH = 20;
const QUIET_MS = 400;
const REDRAW_MS = 100;

export function bar(done: number, total: number): string {
  // Neither end of the bar is reached before the work reaches it.
  const exact = total ? (done / total) * BAR_WIDTH : 0;
  const filled = done > 0 && done < total ? Math.min(BAR_WIDTH - 1, Math.ceil(exact)) : Math.round(exact);
  return '█'.repeat(filled) + '░'.repeat(BAR_WIDTH - filled);
}

/** Shows a long read on a terminal's stderr, and nothing for a short one. */
export function readingProgress(): { update(bytes: number, total: number): void; end(): void } {
  let nextAt = Date.now() + QUIET_MS;
  let drawn = false;
  return {
    update(bytes, total) {
      if (Date.now() < nextAt || !process.stderr.isTTY) return;
      [nextAt, drawn] = [Date.now() + REDRAW_MS, true];
      const whole = Math.max(total, bytes);
      process.stderr.write(
        `\rReading the transcript ${bar(bytes, whole)} ${Math.round(bytes / 1e6)} of ${Math.round(whole / 1e6)} MB`,
      );
    },
    end() {
      if (drawn) process.stderr.write('\r\u001b[K');
    },
  };
}

const BAR_WIDTH = 20;
const QUIET_MS = 400;
const REDRAW_MS = 100;

export function bar(done: number, total: number): string {
  // Neither end of the bar is reached before the work reaches it.
  const exact = total ? (done / total) * BAR_WIDTH : 0;
  const filled = done > 0 && done < total ? Math.min(BAR_WIDTH - 1, Math.ceil(exact)) : Math.round(exact);
  return '█'.repeat(filled) + '░'.repeat(BAR_WIDTH - filled);
}

interface Progress {
  update: (done: number, total: number) => void;
  end(): void;
}

/** Shows long work on a terminal's stderr, and nothing for short work. */
export function progressLine(label: string, amounts: (done: number, total: number) => string): Progress {
  let nextAt = Date.now() + QUIET_MS;
  let drawn = false;
  return {
    update(done, total) {
      if (Date.now() < nextAt || !process.stderr.isTTY) return;
      [nextAt, drawn] = [Date.now() + REDRAW_MS, true];
      const whole = Math.max(total, done);
      process.stderr.write(`\r${label} ${bar(done, whole)} ${amounts(done, whole)}`);
    },
    end() {
      if (drawn) process.stderr.write('\r\u001b[K');
    },
  };
}

export function readingProgress(): Progress {
  return progressLine(
    'Reading the transcript',
    (done, total) => `${Math.round(done / 1e6)} of ${Math.round(total / 1e6)} MB`,
  );
}

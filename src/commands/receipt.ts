import { print, remark } from '../terminal/print.ts';

/** With `--json` it goes to stderr, which hosts log as well. */
export function printReceipt(receipt: string | undefined, { json }: { json?: boolean } = {}): void {
  if (receipt)
    (json ? remark : print)(
      `The store is read-only here, so a hook saves this from the line below. Do not filter it out.\n${receipt}`,
    );
}

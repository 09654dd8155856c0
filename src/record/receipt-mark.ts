/** Opens a receipt's line. It has a file of its own so that a hook can look for it without loading the shell parser. */
export const RECEIPT_MARK = 'dogear-receipt ';

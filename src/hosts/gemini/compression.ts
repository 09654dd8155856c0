/** The client puts these words in the model's mouth after each summary. Nothing else marks a compression. */
export const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';

/** Tells one summary from another (FNV-1a). Loading `node:crypto` would cost more than all else in a repeat. */
export function checksum(text: string): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${sum >>> 0}`;
}

/** A checksum (FNV-1a) by which to recognise a text without storing it. Loading `node:crypto` would cost a hook far more. */
export function checksumOf(text: string): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${sum >>> 0}`;
}

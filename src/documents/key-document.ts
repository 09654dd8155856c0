export type DocumentRole = 'instructions' | 'plan' | 'spec' | 'decision' | 'other';

export interface KeyDocument {
  /** Absolute, with forward slashes. */
  path: string;
  role: DocumentRole;
  /** Named by `documents.include`, or opted in by `dogear: true` in its front matter. */
  configured: boolean;
}

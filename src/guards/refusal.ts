export interface Refusal {
  guard: string;
  /** What was refused: `reading .env`. */
  what: string;
  /** Why, and what to do instead. */
  reason: string;
}

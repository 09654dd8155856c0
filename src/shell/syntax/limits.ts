/** A line past any of these is not read at all: half of a line's steps would give wrong outcomes. */
export const LINE_LIMITS = {
  characters: 500_000,
  nesting: 24,
  steps: 400,
  substitutions: 500,
  /** Counted over all steps, with variables expanded and loops unrolled. */
  words: 5000,
  /** The characters of those words. */
  expanded: 2_000_000,
  /** The characters of a folder's path: Linux's PATH_MAX. */
  folder: 4096,
} as const;

/** The parser reads a nested substitution again at each level, so their number is limited before it starts. */
export function isTooBig(line: string): boolean {
  const { characters, substitutions } = LINE_LIMITS;
  return line.length > characters || line.split(/[$<>]\(/, substitutions + 2).length > substitutions + 1;
}

/** A line past any of these is not read at all: half of a line's steps would give wrong outcomes. */
export const LINE_LIMITS = { characters: 500_000, nesting: 24, steps: 400 } as const;

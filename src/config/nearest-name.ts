const LONGEST_NAME = 40;

/** The known name that shares most of its pairs of letters with the typed one, if any comes close. */
export function nearestName(typed: string, known: string[]): string | undefined {
  const wanted = letterPairs(typed.slice(0, LONGEST_NAME));
  const scored = known.map((name) => {
    const pairs = letterPairs(name);
    const shared = pairs.filter((pair) => wanted.includes(pair)).length;
    return { name, score: (2 * shared) / (pairs.length + wanted.length) };
  });
  return scored.sort((a, b) => b.score - a.score).find(({ score }) => score >= 0.4)?.name;
}

function letterPairs(name: string): string[] {
  const padded = ` ${name.toLowerCase()} `;
  return Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2));
}

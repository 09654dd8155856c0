// Spends the budget: of all the ways to say each thing, the most valuable that still fit.
import { bytesOf } from '../text/clip.ts';

/** What a line is worth. Between two of these, the higher stays longer when the budget is short. */
export const WORTH = {
  request: 100,
  pin: 95,
  warning: 90,
  action: 85,
  open: 80,
  rule: 70,
  done: 60,
  reread: 50,
  detail: 45,
  excerpt: 40,
  /** At or below this, a line is not worth a long brief. */
  spare: 30,
  /** At or below this, it is worth only a very short one. */
  trifle: 10,
} as const;

/** The share of the budget that a brief may have reached with a line of this worth in it. */
function shareFor(worth: number): number {
  return worth > WORTH.spare ? 1 : worth > WORTH.trifle ? 0.5 : 0.3;
}

export interface Form {
  text: string;
  worth: number;
  /** How many of the piece's items this form does not name. */
  leftOut?: number;
}

/** One thing to say, in forms from the tersest to the fullest. */
export interface Piece {
  forms: Form[];
  /** How many items go unnamed if no form fits; 1 unless given. */
  items?: number;
}

export interface Section {
  heading?: string;
  pieces: Piece[];
}

/** The wording that a piece was given. */
export interface Part {
  heading?: string;
  text: string;
}

export interface Fitted {
  blocks: string[];
  parts: Part[];
  shown: Set<Piece>;
  leftOut: number;
}

export function piece(text: string, worth: number, items = 1): Piece {
  return { forms: [{ text, worth }], items };
}

/** What the sections say in any brief that has room for done work. */
export function surestText(sections: Section[]): string {
  return sections
    .flatMap(({ pieces }) =>
      pieces.flatMap(({ forms }) => forms.findLast(({ worth }) => worth >= WORTH.done)?.text ?? []),
    )
    .join('\n');
}

/** Each block costs its lines and the blank line after it. `spent` is what the caller's own lines take. */
function fit(sections: Section[], budget: number, spent: number): Fitted {
  const offers = sections.flatMap((section) =>
    section.pieces.flatMap((piece) => piece.forms.map((form, level) => ({ section, piece, form, level }))),
  );
  const chosen = new Map<Piece, { form: Form; level: number }>();
  const opened = new Set<Section>();
  let total = spent;
  for (const { section, piece, form, level } of offers.sort((a, b) => b.form.worth - a.form.worth)) {
    const current = chosen.get(piece);
    if (current && current.level > level) continue;
    const opening = opened.has(section) ? 0 : 1 + (section.heading ? bytesOf(section.heading) + 1 : 0);
    const cost = opening + bytesOf(form.text) - (current ? bytesOf(current.form.text) : -1);
    if (cost > 0 && total + cost > budget * shareFor(form.worth)) continue;
    total += cost;
    opened.add(section);
    chosen.set(piece, { form, level });
  }

  const blocks = sections
    .filter((section) => opened.has(section))
    .map(({ heading, pieces }) =>
      [heading, ...pieces.map((piece) => chosen.get(piece)?.form.text)].filter((text) => text !== undefined).join('\n'),
    );
  const leftOut = sections
    .flatMap(({ pieces }) => pieces)
    .reduce((sum, piece) => sum + (chosen.has(piece) ? (chosen.get(piece)?.form.leftOut ?? 0) : (piece.items ?? 1)), 0);
  const parts = sections.flatMap(({ heading, pieces }) =>
    pieces.flatMap((piece) => chosen.get(piece) ?? []).map(({ form }) => ({ heading, text: form.text })),
  );
  return { blocks, parts, shown: new Set(chosen.keys()), leftOut };
}

/** Fits sections between an opening and a last line that counts what was left out. */
export function assemble(
  budget: number,
  opening: string,
  sections: Section[],
  closing: (leftOut: number) => string,
): Omit<Fitted, 'blocks'> & { text: string } {
  const reserved = bytesOf(opening) + 2 + bytesOf(closing(999_999));
  const { blocks, parts, shown, leftOut } = fit(sections, budget, reserved);
  return { text: [opening, ...blocks, closing(leftOut)].filter(Boolean).join('\n\n'), parts, shown, leftOut };
}

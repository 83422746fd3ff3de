export interface Label {
  text: string;
  /** The middle of its top edge, in pixels. */
  x: number;
  y: number;
  width: number;
}

export const LABEL_HEIGHT = 16;
const GAP = 6;

/** The labels that are in view and cover no earlier one. Zooming in makes room for more. */
export function labelsThatFit<Wanted extends Label>(wanted: Wanted[], width: number, height: number): Wanted[] {
  const kept: Wanted[] = [];
  for (const label of wanted) {
    if (label.x < 0 || label.x > width || label.y < 0 || label.y + LABEL_HEIGHT > height) continue;
    const x = Math.max(label.width / 2, Math.min(width - label.width / 2, label.x));
    const covers = (other: Label): boolean =>
      Math.abs(other.y - label.y) < LABEL_HEIGHT && Math.abs(other.x - x) < (other.width + label.width) / 2 + GAP;
    if (!kept.some(covers)) kept.push({ ...label, x });
  }
  return kept;
}

export function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length
    ? `${characters
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : text;
}

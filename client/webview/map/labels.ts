/** In pixels. `x` and `y` are its middle. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

const GAP = 2;

/** For each label, the first of its places that is in view and covers nothing, if any. Zooming in makes room for more. */
export function labelsThatFit<Label extends Area>(
  wanted: Label[][],
  obstacles: Area[],
  view: { width: number; height: number },
): Label[] {
  const overlap = (one: Area, other: Area): boolean =>
    Math.abs(one.y - other.y) < (one.height + other.height) / 2 &&
    Math.abs(one.x - other.x) < (one.width + other.width) / 2 + GAP;
  const inView = ({ x, y, width, height }: Area): boolean =>
    Math.min(x, view.width - x) >= width / 2 && Math.min(y, view.height - y) >= height / 2;
  const taken = [...obstacles];
  return wanted.flatMap((places) => {
    const free = places.find((place) => inView(place) && !taken.some((other) => overlap(place, other)));
    if (free) taken.push(free);
    return free ?? [];
  });
}

/** Below a dot, above it, to its right and to its left. */
export function placesAround<Label extends Pick<Area, "width" | "height">>(dot: Area, label: Label): (Label & Area)[] {
  const across = (dot.width + label.width) / 2 + 2 * GAP;
  const down = (dot.height + label.height) / 2 + 1;
  return [
    [0, down],
    [0, -down],
    [across, 0],
    [-across, 0],
  ].map(([right, below]) => ({ ...label, x: dot.x + right, y: dot.y + below }));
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

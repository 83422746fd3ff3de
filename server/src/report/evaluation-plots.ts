import { markup, type Markup } from "./html/markup";

export interface Bar {
  name: string;
  value: number | null;
  /** Drawn either side of the value. */
  deviation?: number | null;
  /** A second figure, drawn as a square. */
  mark?: number | null;
}

export interface Line {
  name: string;
  values: number[];
}

export interface Axes {
  /** One for each value of a line, evenly spaced. */
  steps: string[];
  stepTitle: string;
  highest: number;
  format(value: number): string;
}

/** Series take these in turn. With the marker shapes, neighbours differ without colour too. */
const SERIES_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c6bb1", "#888888"];
const MARKERS = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-4-4h8v8h-8z",
  "M0-5l5 9h-10z",
  "M0-5l5 5l-5 5l-5-5z",
  "M0 5l5-9h-10z",
];

const WIDTH = 720;
const GRID_LINES = 5;
const LETTER_WIDTH = 7.5;
const MAX_STEP_LABELS = 12;

/** Horizontal bars on a scale that ends at 1, and starts at -1 if any of them needs that. */
export function barPlot(title: string, bars: Bar[]): Markup {
  const lowest = bars.some(({ value, deviation }) => (value ?? 0) - (deviation ?? 0) < 0) ? -1 : 0;
  const left = Math.min(WIDTH / 2, 16 + LETTER_WIDTH * Math.max(...bars.map(({ name }) => name.length)));
  const [right, rowHeight] = [WIDTH - 64, 30];
  const bottom = 6 + bars.length * rowHeight;
  const x = (value: number): number =>
    rounded(left + ((Math.max(lowest, Math.min(1, value)) - lowest) / (1 - lowest)) * (right - left));
  const ticks = lowest < 0 ? [-1, -0.5, 0, 0.5, 1] : gridValues(1);
  const grid = ticks.map(
    (tick) => markup`<path class="grid" d="M${x(tick)} 0V${bottom}"/>
      <text class="tick" x="${x(tick)}" y="${bottom + 16}" text-anchor="middle">${tick.toFixed(1)}</text>`,
  );
  const rows = bars.map(({ name, value, deviation, mark }, series) => {
    const y = 3 + (series + 0.5) * rowHeight;
    const bar =
      value !== null && markup`<path fill="${colourOf(series)}" d="M${x(0)} ${y - 9}H${x(value)}v18H${x(0)}z"/>`;
    const spread =
      value !== null &&
      !!deviation &&
      markup`<path class="spread" d="M${x(value - deviation)} ${y - 5}v10v-5H${x(value + deviation)}v-5v10"/>`;
    const square = typeof mark === "number" && markup`<path class="mark" d="M${x(mark) - 4} ${y - 4}h8v8h-8z"/>`;
    return markup`<text x="${left - 10}" y="${y + 4}" text-anchor="end">${name}</text>${bar}${spread}${square}
      <text x="${WIDTH - 2}" y="${y + 4}" text-anchor="end">${value?.toFixed(3) ?? "-"}</text>`;
  });
  return plot(title, bottom + 22, [...grid, ...rows]);
}

export function linePlot(title: string, lines: Line[], { steps, stepTitle, highest, format }: Axes): Markup {
  const [left, right, top, bottom] = [52, WIDTH - 8, 12, 260];
  const x = (step: number): number => rounded(left + ((step + 0.5) / steps.length) * (right - left));
  const y = (value: number): number => rounded(bottom - (value / highest) * (bottom - top));
  const grid = gridValues(highest).map(
    (tick) => markup`<path class="grid" d="M${left} ${y(tick)}H${right}"/>
      <text class="tick" x="${left - 8}" y="${y(tick) + 4}" text-anchor="end">${format(tick)}</text>`,
  );
  const every = Math.ceil(steps.length / MAX_STEP_LABELS);
  const shown = steps.flatMap((_, step) => ((step + 1) % every === 0 ? step : []));
  const labels = shown.map(
    (step) => markup`<text class="tick" x="${x(step)}" y="${bottom + 20}" text-anchor="middle">${steps[step]}</text>`,
  );
  const curves = lines.map(({ name, values }, series) => {
    const points = values.map((value, step) => `${x(step)},${y(value)}`).join(" ");
    const markers = shown.map((step) =>
      marker(series, x(step), y(values[step]), `${name}, ${steps[step]}: ${values[step].toFixed(3)}`),
    );
    return markup`<polyline class="line" stroke="${colourOf(series)}" points="${points}"/>${markers}`;
  });
  const axis = markup`<text class="tick" x="${(left + right) / 2}" y="${bottom + 40}" text-anchor="middle">${stepTitle}</text>`;
  const legend = lines.map(
    ({ name }, series) =>
      markup`<li><svg viewBox="-7 -7 14 14" aria-hidden="true">${marker(series, 0, 0, name)}</svg>${name}</li>`,
  );
  return markup`${plot(title, bottom + 46, [...grid, ...labels, axis, ...curves])}<ul class="legend">${legend}</ul>`;
}

function plot(title: string, height: number, content: Markup[]): Markup {
  return markup`<svg class="plot" viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${title}">${content}</svg>`;
}

function marker(series: number, x: number, y: number, title: string): Markup {
  const shape = MARKERS[series % MARKERS.length];
  return markup`<path fill="${colourOf(series)}" transform="translate(${x} ${y})" d="${shape}"><title>${title}</title></path>`;
}

const gridValues = (highest: number): number[] =>
  Array.from({ length: GRID_LINES + 1 }, (_, line) => (highest * line) / GRID_LINES);
const colourOf = (series: number): string => SERIES_COLOURS[series % SERIES_COLOURS.length];
const rounded = (coordinate: number): number => Math.round(coordinate * 10) / 10;

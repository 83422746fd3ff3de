/**
 * Keeps a workflow's text from being read as `$(icon)` or `[link](command:…)`, as notifications, quick picks and the
 * messages of views would. A zero-width space breaks both, and cannot be seen.
 */
export function asText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/([$\]])\(/g, "$1\u200b(");
}

/** "1 workflow", "1,200 workflows". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function inPercent(share: number): string {
  return share.toLocaleString("en", { style: "percent", maximumFractionDigits: 2 });
}

/** A narrow list cuts a path off at its end, which says most. */
export function nameThenFolder(file: string): string {
  return file.replace(/^(.*)[\\/](.*)$/, "$2 · $1");
}

export function messageOf(error: unknown): string {
  return asText(error instanceof Error ? error.message : String(error));
}

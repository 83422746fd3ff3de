/** Control characters, line separators, and the marks that reorder text or take no room. */
const UNSEEN = /[\p{Cc}\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** For an element's content or a quoted attribute. Line breaks and tabs stay. */
export function escapeHtml(text: string): string {
  return text
    .replace(UNSEEN, (character) => (character in SHORT_ESCAPES ? character : spelledOut(character)))
    .replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** One line that a terminal shows as it is: no escape sequences, and no line breaks to forge output with. */
export function escapeTerminal(text: string): string {
  return text.replace(UNSEEN, spelledOut);
}

/** One line of plain text, also in a table cell. Addresses in it do not become links. */
export function escapeMarkdown(text: string): string {
  return escapeTerminal(text.replace(/\s*[\r\n]\s*/g, " ").trim())
    .replace(/[\\`*_[\]<>|~&#!$@(){}]|:(?=\S)|(?<=www)\./gi, "\\$&")
    .replace(/^[-+=]|(?<=^\d+)\.(?= |$)/, "\\$&");
}

/** A code span, the one place where GitHub makes no mention, issue link or emoji of a text. Not for table cells. */
export function markdownCode(text: string): string {
  const line = escapeTerminal(text);
  const fence = fenceFor(line, 1);
  const padding = /^[` ]|[` ]$|^$/.test(line) ? " " : "";
  return fence + padding + line + padding + fence;
}

/** A run of backticks that the text cannot close. */
export function fenceFor(text: string, shortest: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

function spelledOut(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

import type { Span } from "../model";
import { MAX_POOLED_TEXTS, oncePerText } from "../pool";
import { looksRandom } from "./names";
import { mayHoldSecret, secretSpans } from "./spans";

export const MASK = "••••••";

/** A shorter secret is hidden only where it was found, since it may also be an ordinary word of the text. */
const SHORTEST_TRACED_SECRET = 6;
/** Each one costs a pass over the text. */
const MAX_TRACED_SECRETS = 100;

export function maskedText(text: string): string {
  return mayHoldSecret(text) ? maskedTexts([text])[0] : text;
}

/** Names repeat from file to file, so each is looked through once. Like `pooled`, it gives one shared copy. */
export const maskedName = oncePerText(MAX_POOLED_TEXTS, maskedText);

/** For the words of a description. A key that nothing names may as well be a checksum, and neither helps a search. */
export function maskedProse(text: string): string {
  if (!mayHoldSecret(text)) return text;
  return maskedTexts([text])[0].replace(/[a-z\d-]{16,}/gi, (word) => (looksRandom(word) ? MASK : word));
}

/** Versions of one text. A secret that is found in one is hidden in all, and each keeps its number of lines. */
export function maskedTexts(texts: string[]): string[] {
  const spans = texts.map(secretSpans);
  const secrets = new Set(texts.flatMap((text, index) => spans[index].map(({ start, end }) => text.slice(start, end))));
  const traced = [...secrets].filter((secret) => secret.length >= SHORTEST_TRACED_SECRET).slice(0, MAX_TRACED_SECRETS);
  return texts.map((text, index) =>
    hidden(text, [...spans[index], ...traced.flatMap((secret) => places(text, secret))]),
  );
}

function places(text: string, secret: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
    spans.push({ start, end: start + secret.length });
  }
  return spans;
}

function hidden(text: string, spans: Span[]): string {
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  const parts = merged.map(
    ({ start, end }, index) =>
      text.slice(merged[index - 1]?.end ?? 0, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK),
  );
  return parts.join("") + text.slice(merged.at(-1)?.end ?? 0);
}

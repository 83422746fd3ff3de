import { getNodeValue, parseTree, type Node } from "jsonc-parser";
import type { Fields, Span, Value } from "../model";
import { holdsSecret, isSecret, SECRET_STEMS } from "./names";

const TOKEN_PREFIXES = String.raw`gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|xox[abeprs]-|AIza|ya29\.|pplx-|apify_api_|whsec_|shpat_|dop_v1_|GOCSPX-|pypi-AgE`;

/**
 * Secrets that their form gives away. The secret is the group if there is one, else the whole match. Each form needs a
 * sign in `mayHoldSecret`.
 */
const FORMS = [
  /:\/\/[^\s/:]{0,200}:(?!\d+[/?#])([^\s"']{1,200})@/dg,
  /:\/\/([\w.~%-]{16,200})@/dg,
  /[?&](?:key|sig|signature|x-amz-signature|x-goog-signature|appid)=([^\s&"'<>#]+)/dgi,
  /\bBearer +([\w.~+/=-]{8,})/dgi,
  /\bBasic +((?=[a-z]{0,200}[A-Z\d])[A-Za-z\d+/]{12,}={0,2})/dg,
  /\s(?:-u|--user)[ =]["']?[^\s:]{1,200}:([^\s"']+)/dg,
  /:([^\s:]{1,200})@(?:tcp|unix)\(/dg,
  /\b(?:identified by|(?:user|role) \S{1,80} (?:\w{1,20} ){0,3}password) +'([^'\n]+)/dgi,
  /\b(?:login \S{1,80}\s{1,20}password|password is:?) +(?!(?:not|required|set|used|needed|the|an?)\b)(\S+)/dgi,
  /\b(?:mysql\w{0,9}\b.{0,200}? -p|sshpass -p ?|login\b.{0,200}? -p |lftp -u \S{1,80},)(\S+)/dg,
  /\bgetConnection\([^,\n]{1,300},[^,\n]{1,200}, *"([^"\n]+)"/dg,
  /(?:auth|authentication|credentials?|login) ?=? ?[([][^,()\n]{1,200}, *["']([^"'\n]+)/dgi,
  /-----BEGIN [A-Z ]{0,40}PRIVATE KEY[A-Z ]{0,9}-----([^]*?)(?:-----END|$)/dg,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/dg,
  new RegExp(String.raw`\b(?:${TOKEN_PREFIXES})[\w-]{16,}`, "dg"),
  /\b(?:(?:hf|npm|gsk)_[A-Za-z\d]{30,}|A[KS]IA[A-Z\d]{16}\b)/dg,
  /\bSG\.[\w-]{16,64}\.[\w-]{16,}/dg,
  /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks|api\.telegram\.org)\/([\w/:-]{16,})/dg,
];

const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{2,80})`;
const QUOTE = String.raw`\\{0,7}["']`;
const QUOTED = String.raw`[a-z]?(?<quote>"""|'''|\\{0,7}["'\x60])(?<quoted>(?:\\.|[^])*?)(?:\k<quote>|$(?![^]))`;
const valueOr = (bare: string): RegExp => new RegExp(`${QUOTED}|(?<bare>${bare})`, "dy");
const WORD = valueOr(String.raw`[^\s&;]*[^\s&;"',\\]`);
const REST_OF_LINE = valueOr(String.raw`.*[^\s;"',\\]`);

/** The ways in which a name leads to its value, and how far that value goes if it has no quotes. */
const ASSIGNMENTS: [lead: RegExp, value: RegExp][] = (
  [
    [String.raw`${NAME}=(?![=>\s])`, WORD],
    [String.raw`${NAME}${QUOTE} ?: *`, valueOr(String.raw`[^\s,{}[\]]+`)],
    [String.raw`${NAME}: *[|>][+-]?\r?\n`, /(?<bare>([ \t]+).*(?:\r?\n\2.*)*)/dy],
    [String.raw`${NAME}(?:${QUOTE}\]?)?(?:[ \t]+(?:=>?|:=|<-)|=>|=(?=\s)|<-|(?<=["'\]])=)(?!=)\s*`, REST_OF_LINE],
    [String.raw`${NAME}[*\x60]{0,3} ?:(?!//)=?[ \t]*`, REST_OF_LINE],
    [String.raw`(?<name>\w{3,12} [Kk](?:ey|EY))[*\x60]{0,3} ?[:=][ \t]*`, REST_OF_LINE],
    [String.raw`${NAME}:\r?\n[ \t]+(?![\w"' -]{1,80}:\s)`, REST_OF_LINE],
    [String.raw`(?<!\S)(?:(?=-)|ENV |setenv )${NAME}[ \t]+(?!-)`, WORD],
    [String.raw`${NAME}(?:\(| *(?:[=!]==?|\|\||\?\?)|${QUOTE} *,)\s*(?=${QUOTE})(?![^\n]{0,80}?${QUOTE} ?:)`, WORD],
    [String.raw`<(?:\w{1,20}:)?${NAME}(?: [^<>]{0,200})?>`, /(?<bare><!\[CDATA\[[^]*?(?:\]\]>|$)|[^<]+)/dy],
    [String.raw`${NAME}(?:${QUOTE})?[\s,]{1,80}(?:${QUOTE})?value(?:${QUOTE})? ?[:=] *`, REST_OF_LINE],
  ] as const
).map(([lead, value]) => [new RegExp(lead, "g"), value]);

/** The changes between letters and digits that `looksRandom` asks for. */
const RANDOM = String.raw`(?:(?:\d[a-z]|[a-z]\d)[\w+/=-]{0,80}?){3}`;
const FORM_STEMS = "sig=|signature=|appid=|basic |identified|getconn|hooks|telegram|eyJ|AIza|A[KS]IA|pypi-";
const WORD_SIGN = new RegExp(`${SECRET_STEMS}|${FORM_STEMS}|${RANDOM}`, "i");
/** Looking back from a mark is several times as quick as trying each prefix at each letter. */
const MARK_SIGN = new RegExp(String.raw`[@_.-](?<=@|\s-(?=-?[up])|\b(?:${TOKEN_PREFIXES}|hf_|npm_|gsk_|SG\.))`);

/** Every secret comes with one of these signs. Nearly no name or description has one, which keeps indexing quick. */
export function mayHoldSecret(text: string): boolean {
  return WORD_SIGN.test(text) || MARK_SIGN.test(text);
}

/** Where a text holds secrets: in addresses, headers, code, commands, XML or JSON. The spans may overlap. */
export function secretSpans(text: string): Span[] {
  const spans = jsonSpans(text);
  for (const form of FORMS) {
    for (const { indices } of matchesOf(form, text)) {
      const [start, end] = (indices?.[1] ?? indices?.[0]) as [number, number];
      spans.push({ start, end });
    }
  }
  for (const [lead, value] of ASSIGNMENTS) {
    let covered = 0;
    for (const { 0: written, index, groups } of matchesOf(lead, text)) {
      const name = groups?.name ?? "";
      const from = index + written.length;
      if (from < covered || !isSecret(name, /[\w+/=-]+/.exec(text.slice(from, from + 80))?.[0])) continue;
      value.lastIndex = from;
      const places = value.exec(text)?.indices?.groups;
      const [start, end] = places?.quoted ?? places?.bare ?? [from, from];
      spans.push({ start, end });
      covered = end;
    }
  }
  return spans.filter(({ start, end }) => end > start);
}

/** `matchAll` copies its pattern, which costs more than searching a label does. */
function matchesOf(pattern: RegExp, text: string): Iterable<RegExpExecArray> {
  return text.search(pattern) < 0 ? [] : text.matchAll(pattern);
}

/** Also of JSON with `{{ expressions }}` in it, as n8n has. */
function jsonSpans(text: string): Span[] {
  const start = /^=?\s*(?=[[{])/.exec(text)?.[0].length;
  if (start === undefined) return [];
  const spans: Span[] = [];
  const visit = (node: Node, value: Value, secret: boolean): void => {
    node.children?.forEach((child, index) => {
      const [key, item] = node.type === "array" ? [index, child] : [child.children?.[0].value, child.children?.[1]];
      if (item && key !== undefined) visit(item, getNodeValue(item), secret || holdsSecret(value as Fields, key));
    });
    const quotes = node.type === "string" ? 1 : 0;
    const nested = typeof value === "string" && jsonSpans(value).length > 0;
    if (nested || (secret && (node.type === "string" || node.type === "number"))) {
      spans.push({ start: start + node.offset + quotes, end: start + node.offset + node.length - quotes });
    }
  };
  try {
    const root = parseTree(
      text.slice(start).replace(/\{\{[^{}]*\}\}/g, (expression) => "null".padEnd(expression.length)),
    );
    if (root) visit(root, getNodeValue(root), false);
    return spans;
  } catch {
    // Nested too deeply to look into, so nothing says that it is safe to show.
    return [{ start, end: text.length }];
  }
}

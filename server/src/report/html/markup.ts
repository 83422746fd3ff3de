import { escapeHtml } from "../escape";

/** Text that is already HTML. */
export interface Markup {
  readonly html: string;
}

type Content = Markup | string | number | false | undefined | Content[];

/** Escapes every value that is not itself markup, so that forgetting to is impossible. Attributes must be quoted. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return {
    html: parts
      .map((part, index) => part.replace(/>\n\s*/g, ">").replace(/\n\s*/g, " ") + htmlOf(values[index]))
      .join(""),
  };
}

/** Lets a name such as `get_pathways_by_genes` or `getPathwaysByGenes` wrap between its words. */
export function wrappable(name: string): Markup {
  return {
    html: name
      .split(/(?<=[_/])(?=\p{L})|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/u)
      .map(escapeHtml)
      .join("<wbr>"),
  };
}

function htmlOf(content: Content): string {
  if (content === undefined || content === false) return "";
  if (Array.isArray(content)) return content.map(htmlOf).join("");
  return typeof content === "object" ? content.html : escapeHtml(String(content));
}

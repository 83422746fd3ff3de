import { createHash } from "node:crypto";
import { markup } from "./markup";

interface Page {
  /** Plain text. */
  title: string;
  style: string;
  /** HTML. */
  body: string;
  script?: string;
}

/** One file that needs nothing else, and whose policy lets it load or run nothing else. */
export function htmlDocument({ title, style, body, script }: Page): string {
  const policy = `default-src 'none'; script-src ${script ? hashOf(script) : "'none'"}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${markup`<title>${title}</title>`.html}
<style>${style}</style>
</head>
<body>
${body}
${script ? `<script>${script}</script>\n` : ""}</body>
</html>
`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

import { expect, test } from "vitest";
import { escapeHtml, escapeMarkdown, markdownCode } from "../../server/src/report/escape";
import { comparisonAsMarkdown } from "../../server/src/report/markdown";
import { comparisonAsText } from "../../server/src/report/text";
import { compare, flowkinWorkflow } from "./support";

const NASTY = "<img src=x> [a](b) @ann `` | \u001b[2J\u009b\u202e\r\n```\n# Forged";

function nastyComparison() {
  const version = (end: string) => {
    const text = NASTY + end;
    const step = { id: "s", label: text, operation: text, version: text, script: text, parameters: { [NASTY]: end } };
    return flowkinWorkflow({ title: text, nodes: [step, { id: end, label: end.repeat(200) + text }] });
  };
  return compare(version("1"), version("2"));
}

test("text has no control characters, and no line that a workflow wrote", () => {
  const text = comparisonAsText(nastyComparison(), { unfold: true });
  expect(text).toContain("Forged");
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text).not.toMatch(/^\s*# Forged/m);
});

test("in Markdown, a workflow's text is all in code", () => {
  const markdown = comparisonAsMarkdown(nastyComparison());
  const prose = markdown
    .replace(/^ {2}(`{3,})diff\n[^]*?\n {2}\1$/gm, "")
    .replace(/(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g, "");
  expect(markdown).toContain("Forged");
  expect(prose).not.toMatch(/img|ann\b|Forged|`/);
});

test.each([
  [escapeHtml, `<a href="x">'&\u202e`, "&lt;a href=&quot;x&quot;&gt;&#39;&amp;\\u202e"],
  [escapeMarkdown, "- [a](b) | <i>\nhttp://c", "\\- \\[a\\]\\(b\\) \\| \\<i\\> http\\://c"],
  [markdownCode, "`a`", "`` `a` ``"],
])("%o", (escape, text, expected) => expect(escape(text)).toBe(expected));

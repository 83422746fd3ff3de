import {
  SymbolKind,
  type DocumentSymbol,
  type DocumentSymbolParams,
  type SymbolInformation,
} from "vscode-languageserver";
import { escapeTerminal } from "../report/escape";
import { layerIds } from "../workflow/entry";
import type { Span, WorkflowNode } from "../workflow/model";
import type { PlacedFile } from "./positions";
import type { Session } from "./session";
import { localStep, shown } from "./steps";
import { pathOf } from "./uris";

/** The tasks layer by layer, then the other nodes. */
export function outline(
  session: Session,
  { textDocument: { uri } }: DocumentSymbolParams,
): DocumentSymbol[] | SymbolInformation[] {
  const placed = session.documents.tryOpen(pathOf(uri));
  const [entry] = placed ? session.documents.record(uri).entries : [];
  if (!placed || !entry) return [];
  const { nodes } = shown(placed.file.workflow);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const groups: [string, WorkflowNode[]][] = [
    ...layerIds(entry).map((ids, layer): [string, WorkflowNode[]] => [
      `Layer ${layer + 1}`,
      ids.flatMap((id) => byId.get(id) ?? []),
    ]),
    ["Data", nodes.filter(({ kind }) => kind === "data")],
    ["Control", nodes.filter(({ kind }) => kind === "control")],
  ];
  const symbols = groups.flatMap(([name, members]) => (members.length > 0 ? groupSymbol(placed, name, members) : []));
  if (session.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport) return symbols;
  return symbols.flatMap(({ name: containerName, children = [] }) =>
    children.map(({ name, kind, range }) => ({ name, kind, containerName, location: { uri, range } })),
  );
}

/** One line, and never empty: clients refuse a symbol without a name. */
export function symbolName(text: string): string {
  return escapeTerminal(text.trim()) || "(unnamed)";
}

const SYMBOL_KINDS = { task: SymbolKind.Function, data: SymbolKind.Variable, control: SymbolKind.Operator };

function groupSymbol(placed: PlacedFile, name: string, members: WorkflowNode[]): DocumentSymbol {
  const spans: Span[] = [];
  const children = members.map((node): DocumentSymbol => {
    const { span, nameSpan = span } = localStep(placed.file.workflow, node);
    const whole = hull([span, nameSpan]);
    spans.push(whole);
    return {
      name: symbolName(node.label),
      detail: escapeTerminal(
        [node.operation === node.label ? "" : node.operation, node.version ?? ""].join(" ").trim(),
      ),
      kind: SYMBOL_KINDS[node.kind],
      range: placed.rangeOf(whole),
      selectionRange: placed.rangeOf(nameSpan),
    };
  });
  return {
    name,
    kind: SymbolKind.Namespace,
    range: placed.rangeOf(hull(spans)),
    selectionRange: children[0].selectionRange,
    children,
  };
}

function hull(spans: (Span | undefined)[]): Span {
  const known = spans.filter((span) => span !== undefined);
  if (known.length === 0) return { start: 0, end: 0 };
  return { start: Math.min(...known.map(({ start }) => start)), end: Math.max(...known.map(({ end }) => end)) };
}

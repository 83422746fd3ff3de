import { SymbolKind, type WorkspaceSymbol, type WorkspaceSymbolParams } from "vscode-languageserver";
import { inChunks, pace } from "../workflow/work";
import { locationOf } from "./locations";
import { symbolName } from "./outline";
import type { Session } from "./session";
import { pathOf } from "./uris";

/** A picker shows the best few, and a client that cannot ask for a place later has each file read for it. */
const MAX_SYMBOLS = 100;

/** Workflows by title, and steps by label or operation. */
export async function workspaceSymbols(
  session: Session,
  { query }: WorkspaceSymbolParams,
  signal: AbortSignal,
): Promise<WorkspaceSymbol[]> {
  const found = await session.engine.symbols(query, MAX_SYMBOLS, signal);
  const symbols = found.map((symbol): WorkspaceSymbol => {
    const { uri, subworkflow, title, file } = session.names.summary(symbol);
    return {
      name: symbolName(symbol.step?.label ?? title),
      kind: symbol.step ? SymbolKind.Function : SymbolKind.Module,
      containerName: symbolName(symbol.step ? title : file),
      location: { uri },
      data: { subworkflow, step: symbol.step?.id },
    };
  });
  if (!session.capabilities.workspace?.symbol?.resolveSupport?.properties.includes("location.range")) {
    await pace(
      inChunks(symbols.length, 1, (index) => (symbols[index] = resolveWorkspaceSymbol(session, symbols[index]))),
      signal,
    );
  }
  return symbols;
}

export function resolveWorkspaceSymbol(session: Session, symbol: WorkspaceSymbol): WorkspaceSymbol {
  const { subworkflow, step } = symbol.data ?? {};
  return { ...symbol, location: locationOf(session, { path: pathOf(symbol.location.uri), subworkflow }, step) };
}

import { resolve } from "node:path";
import type { Command } from "commander";
import { withMaskedPorts } from "../diff/wiring";
import { escapeTerminal } from "../report/escape";
import { counted } from "../report/wording";
import { entryOf, layerIds } from "../workflow/entry";
import { FlowkinError, type Workflow } from "../workflow/model";
import { withoutSecrets } from "../workflow/secrets/workflows";
import { compareTexts } from "../workflow/words";
import { statsOf } from "../workspace/disk";
import type { FileProblems, Workspace } from "../workspace/workspace";
import { problemLine, scan, workspaceFor } from "./indexing";
import { addIndexOptions, addOutputOptions, type CommonFlags } from "./options";
import { isRead, print, printJson, shownPath, tableLines, warn } from "./output";

/** A broken file has no workflow. */
interface Inspected extends FileProblems {
  workflow?: Workflow;
}

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("show what was read: steps, layers and problems")
    .argument("[path...]", "files and folders (default: .)");
  addOutputOptions(addIndexOptions(command)).action(inspect);
}

async function inspect(paths: string[], flags: CommonFlags): Promise<void> {
  const workspace = workspaceFor(paths, flags);
  await scan(workspace);
  const withProblems = new Map(workspace.problems().map((file) => [file.path, file]));
  const readable = new Set(workspace.snapshot().entries.map(({ path }) => path));
  const files = [...new Set([...readable, ...withProblems.keys()])].sort(compareTexts);
  const named = new Set(paths.map((path) => resolve(path)).filter((path) => !statsOf(path)?.isDirectory()));

  const rows: string[][] = [];
  const problems: string[] = [];
  for (const path of files) {
    if (!(await isRead())) return;
    const file = readable.has(path) ? opened(workspace, path) : withProblems.get(path);
    if (!file) continue;
    if (flags.json) printJson(fieldsOf(file));
    else if (files.length === 1 && named.size === 1) print(detailLines(file).map(escapeTerminal).join("\n"));
    else rows.push(summaryRow(file));
    problems.push(...file.problems.map((problem) => `${problem.severity}: ${problemLine(path, problem)}`));
  }
  if (flags.json) return;
  if (rows.length > 0) print(tableLines([["Format", "Steps", "Layers", "File", "Title"], ...rows], [1, 2]).join("\n"));
  problems.forEach(warn);
  if (files.length === 0) warn("No workflow was found.");
}

/** The file may have changed since the scan. */
function opened(workspace: Workspace, path: string): Inspected | undefined {
  try {
    const file = workspace.open(path);
    return { ...file, workflow: withoutSecrets(file.workflow) };
  } catch (error) {
    if (!(error instanceof FlowkinError)) throw error;
    warn(`warning: skipped ${error.message}`);
    return undefined;
  }
}

function layersOf({ workflow, path, format = "" }: Inspected): string[][] {
  return workflow ? layerIds(entryOf(workflow, { path }, format)) : [];
}

/** Parameters are left out, since they can hold secrets. */
function fieldsOf(file: Inspected): object {
  const { path, format, workflow, problems } = file;
  return {
    path: shownPath(path),
    format: format ?? null,
    title: workflow?.title ?? "",
    nodes:
      workflow?.nodes.map(({ id, kind, label, operation, version }) => ({ id, kind, label, operation, version })) ?? [],
    edges: workflow?.edges.map(({ declared, ...edge }) => withMaskedPorts(edge)) ?? [],
    layers: layersOf(file),
    problems: problems.map(({ severity, message, line, column }) => ({ severity, message, line, column })),
  };
}

function summaryRow(file: Inspected): string[] {
  const { path, format = "", workflow } = file;
  const layers = layersOf(file);
  if (!workflow) return [format, "-", "-", shownPath(path), "(broken)"];
  return [format, String(layers.flat().length), String(layers.length), shownPath(path), workflow.title];
}

function detailLines(file: Inspected): string[] {
  const { path, format, workflow } = file;
  if (!workflow) return [`${shownPath(path)} (broken)`];
  const layers = layersOf(file);
  const nodes = new Map(workflow.nodes.map((node) => [node.id, node]));
  const rows = layers.flatMap((ids, layer) =>
    ids.map((id, place) => {
      const { label = "", operation = "", version = "" } = nodes.get(id) ?? {};
      return [place === 0 ? String(layer + 1) : "", id, label, `${operation} ${version}`];
    }),
  );
  const sizes = [
    counted(rows.length, "step"),
    counted(layers.length, "layer"),
    counted(workflow.edges.length, "connection"),
  ];
  return [
    workflow.title || "(no title)",
    `${shownPath(path)}: ${format}, ${sizes.join(", ")}`,
    ...(rows.length > 0 ? ["", ...tableLines([["Layer", "Id", "Label", "Operation"], ...rows], [0])] : []),
  ];
}

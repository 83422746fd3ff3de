import type { CancellationToken } from "vscode";
import type { DuplicatesResult, SubworkflowsResult, SubworkflowUse } from "../../server/src/lsp/protocol";
import type { Server } from "../server";
import { counted, inPercent, nameThenFolder } from "../text";
import { referenceOf, workflowRow, type Content, type Row } from "./row";

/** With more groups, the list of them is the better overview. */
const MAX_OPEN_GROUPS = 8;

// Both views wait for the whole index: they are slow on a large one, and half a group misleads.

export async function loadNearCopies(server: Server, token: CancellationToken): Promise<Content> {
  if (server.indexing) return { state: "indexing" };
  const { groups, minScore, proven } = await server.request("flowkin/duplicates", {}, token);
  const description = `${inPercent(minScore)} or more`;
  const message = proven ? undefined : "A work limit cut some comparisons short, so a near-copy may be missing.";
  if (groups.length === 0) return { state: "none", description, message };
  return {
    message,
    description: `${counted(groups.length, "group")}, ${description}`,
    rows: groups.map((group) => ({ ...groupRow(group), expanded: groups.length <= MAX_OPEN_GROUPS })),
  };
}

export async function loadSubworkflows(server: Server, token: CancellationToken): Promise<Content> {
  if (server.indexing) return { state: "indexing" };
  const { subworkflows } = await server.request("flowkin/subworkflows", {}, token);
  if (subworkflows.length === 0) return { state: "none" };
  const drifted = subworkflows.filter(({ variants }) => variants.length > 1);
  return { description: `${drifted.length} of ${subworkflows.length} drifted`, rows: subworkflows.map(subworkflowRow) };
}

function groupRow({ members }: DuplicatesResult["groups"][number]): Row {
  const byFile = new Map(members.map((member) => [member.file, referenceOf(member)]));
  return {
    key: workflowRow(members[0]).key,
    label: `${members.length} alike · ${members[0].title}`,
    icon: "files",
    // Copies tend to share a title, so their files tell them apart.
    children: members.map((member) => ({
      ...workflowRow(member),
      label: `${member.scoreText} · ${nameThenFolder(member.file)}`,
      description: member.relation,
      tooltip: [workflowRow(member).tooltip, "", `${member.scoreText} like ${member.nearest}`, member.relation]
        .join("\n")
        .trim(),
      against: byFile.get(member.nearest),
    })),
  };
}

function subworkflowRow({ title, variants }: SubworkflowsResult["subworkflows"][number]): Row {
  const uses = variants.flatMap((variant) => variant.uses);
  const row = { key: workflowRow(uses[0]).key, label: title, description: counted(uses.length, "use") };
  if (variants.length === 1) return { ...row, icon: "check", children: uses.map((use) => useRow(use)) };
  return {
    ...row,
    label: `${variants.length} variants · ${title}`,
    tooltip: `${title}\nIts ${uses.length} copies have drifted apart.`,
    icon: "git-branch",
    children: variants.map((variant, index) => ({
      key: String(index),
      label: `Variant ${index + 1}`,
      description: counted(variant.uses.length, "use"),
      expanded: true,
      children: variant.uses.map((use) => useRow(use, index > 0 ? uses[0] : undefined)),
    })),
  };
}

function useRow(use: SubworkflowUse, against?: SubworkflowUse): Row {
  return {
    ...workflowRow(use),
    // One workflow often uses it many times, so the step leads.
    label: [use.subworkflow && `Step ${use.subworkflow}`, nameThenFolder(use.file)].filter(Boolean).join(" in "),
    description: use.usedBy,
    against: against && referenceOf(against),
  };
}

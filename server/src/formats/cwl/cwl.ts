import { idOf, Level, type Body } from "../../workflow/inline";
import type { Edge, Fields, WorkflowNode } from "../../workflow/model";
import type { Format } from "../format";
import type { Member } from "../members";
import type { Source } from "../source";
import { fieldsOf, listOf, proseOf, textOf, textsOf, without, type Found } from "../values";
import { portDetails, stepDetails, workflowDetails } from "./details";
import { sectionOf } from "./imports";
import { mainProcess, processOf, shortName, TOOL_MARKER, unusedProcesses, WORKFLOW_MARKER } from "./processes";

export const cwl: Format = {
  name: "cwl",
  fileName: /\.cwl$/i,
  marker: WORKFLOW_MARKER,
  otherContent: (text) => TOOL_MARKER.test(text),
  read(source, named) {
    const file = fieldsOf(source.value);
    const main = mainProcess(file);
    if (named && main && "steps" in main && main.class !== "Workflow") {
      throw source.refusal('This has steps, but no "class: Workflow".', [main, "class"]);
    }
    if (main?.class !== "Workflow" || !(named || "cwlVersion" in file || ("steps" in main && "inputs" in main))) {
      return undefined;
    }
    const { workflow } = readLevel(source, main, main === file ? {} : without(file, ["$graph"]));
    for (const process of unusedProcesses(source)) {
      if (process !== main) source.leaveOut("This process is left out: no step runs it.", [process, "id"], process);
    }
    return workflow;
  },
};

const INTERPRETER = /^(?:(?:ba)?sh|python[\d.]*|perl|Rscript|java|node)$/;

/** `around` is what a packed file says beside its `$graph`. */
function readLevel(source: Source, file: Fields, around: Fields = {}): Body {
  if (typeof file.steps !== "object") throw source.refusal('The workflow has no "steps".', [file, "steps"]);
  const level = new Level();
  const add = (member: Member, node: WorkflowNode, body?: Body): void => {
    if (member.source !== source) node.file = member.source.path;
    member.source.add(level, node, member.place, body);
  };
  const addPort = (member: Member, prefix: string, operation: string): WorkflowNode => {
    const node: WorkflowNode = { ...namesOf(member, prefix), kind: "data", operation };
    add(member, source.detailed ? Object.assign(node, portDetails(member, node.label)) : node);
    return node;
  };
  const workflowId = shortName(textOf(file.id) ?? "");
  const scopes = new Map<string, string>();
  for (const input of sectionOf(source, file.inputs, "type")) {
    scopes.set(addPort(input, "in:", "input").id, partsOf(input.name ?? "").at(-2) ?? workflowId);
  }
  const outputs = Array.from(sectionOf(source, file.outputs, "type"), (member) => ({
    member,
    node: addPort(member, "out:", "output"),
  }));
  const steps = Array.from(sectionOf(source, file.steps, "run"), (member) => {
    const step = stepOf(member);
    add(member, step.node, step.body);
    return step;
  });

  const connect = ({ source: owner, place }: Member, references: Found, end: Omit<Edge, "source">): void => {
    const list = textsOf(references);
    list.forEach((reference, index) => {
      const edge = { ...end, ...producerOf(reference, level, scopes), order: list.length > 1 ? index : undefined };
      owner.connect(level, edge, place);
    });
  };
  for (const { node, body, inputs } of steps) {
    for (const input of inputs) {
      const targetPort = shortName(input.name ?? "").replace(`${node.id}.`, "");
      // A step may have inputs that its subworkflow lacks, for `when` or `valueFrom`. It still waits for them.
      const kind = body && body.input(targetPort) === undefined ? "control" : "data";
      connect(input, input.fields.source, { target: node.id, targetPort, kind });
    }
  }
  for (const { member, node } of outputs) {
    connect(member, member.fields.outputSource ?? member.fields.source, { target: node.id, kind: "data" });
  }

  const title = source.name(textOf(file.label) ?? "", [file, "label"]);
  const workflow = level.finish(title, proseOf(file.doc ?? file.description) ?? "", keywordsOf(file));
  if (source.detailed) {
    Object.assign(workflow, workflowDetails(source, { ...around, ...file }), {
      titleSpan: source.nameSpan(file, ["label"], [file, "class"]),
    });
  }
  return level.withPortNodes(workflow);
}

function stepOf(member: Member): { node: WorkflowNode; body?: Body; inputs: Member[] } {
  const { source, fields } = member;
  const process = processOf(member);
  const { source: owner, definition, type } = process;
  let body: Body | undefined;
  if (type === "Workflow" && owner && definition) {
    body = source.body(definition, [fields, "run"], () => readLevel(owner, definition));
    if (owner !== source) body = { ...body, file: owner.path };
  }
  // Drafts before CWL 1.0 say `inputs`.
  const inputs = [...sectionOf(source, fields.in ?? fields.inputs, "source")];
  const node: WorkflowNode = {
    ...namesOf(member, ""),
    kind: "task",
    operation: body ? "subworkflow" : (process.name ?? type),
    type,
    typeClass: type === "ExpressionTool" ? "expression" : "tool",
    plumbing: type === "ExpressionTool",
    generic: process.name === undefined || INTERPRETER.test(process.name),
  };
  if (source.detailed) Object.assign(node, stepDetails(member, inputs, process, body !== undefined));
  return { node, body, inputs };
}

/** Few authors write a label. The id is their name for the node. */
function namesOf({ name, fields }: Member, prefix: string): Pick<WorkflowNode, "id" | "label" | "description"> {
  const short = shortName(name ?? "") || "unnamed";
  return { id: prefix + idOf(short), label: textOf(fields.label) ?? short, description: proseOf(fields.doc) };
}

const partsOf = (id: string): string[] => id.replace(/^.*#/s, "").split("/");

/**
 * A source is `input` or `step/output`. Packed files put the workflow's id first, and drafts write `step.output`.
 * `scopes` has for each input the part of its full id before its name, which is empty if the file does not say.
 */
function producerOf(reference: string, level: Level, scopes: Map<string, string>): Pick<Edge, "source" | "sourcePort"> {
  const parts = partsOf(reference);
  const [port, step] = [parts[parts.length - 1], parts.at(-2)];
  const isStep = (name?: string): name is string => name !== undefined && level.step(idOf(name))?.kind === "task";
  const input = `in:${idOf(port)}`;
  const scope = scopes.get(input);
  // In `#align/reads`, "align" may be the id of both the workflow and one of its steps.
  const absolute = reference.includes("#");
  if (isStep(step) && !(absolute && step === scope && parts.length === 2))
    return { source: idOf(step), sourcePort: port };
  const [draftStep, ...draftPort] = port.split(".");
  if (scope === undefined && draftPort.length > 0 && isStep(draftStep))
    return { source: idOf(draftStep), sourcePort: draftPort.join(".") };
  return { source: step === undefined || step === scope || (absolute && !scope) ? input : reference };
}

/** schema.org's keywords, under whichever prefix. */
function keywordsOf(file: Fields): string[] {
  const values = Object.keys(file).flatMap((key) => (/[:/]keywords$/.test(key) ? listOf(file[key]) : []));
  return textsOf(textsOf(values).flatMap((keywords) => keywords.split(",")));
}

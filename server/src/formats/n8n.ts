import { idOf, Level } from "../workflow/inline";
import { MAX_NODES } from "../workflow/limits";
import type { Fields, Workflow, WorkflowNode } from "../workflow/model";
import type { Format } from "./format";
import type { Source } from "./source";
import {
  digestOf,
  fieldsOf,
  filled,
  isEmpty,
  isFields,
  listOf,
  only,
  proseOf,
  sorted,
  textOf,
  textsOf,
  without,
  type Found,
} from "./values";

export const n8n: Format = {
  name: "n8n",
  marker: /"typeVersion"\s*:|"type"\s*:\s*"[\w@/.-]{0,80}n8n-nodes-|"nodes"\s*:\s*\[\s*\]\s*,\s*"connections"/,
  read(source) {
    const workflows = workflowsIn(source.value);
    if (workflows.length > 1) return bundleOf(source, workflows);
    return workflows.length > 0 ? workflowOf(source, workflows[0]) : undefined;
  },
};

const WRAPPING_KEYS = ["data", "workflow", "workflows", "workflowData"];
const SCRIPT_KEYS = ["jsCode", "pythonCode", "functionCode", "command"];
/** Sample data, logins, what triggers remember between runs, and a server's users. Only a digest is kept. */
const PRIVATE_KEYS = ["pinData", "credentials", "staticData", "shared", "usedCredentials", "activeVersion"];
const PEOPLE_KEYS = ["homeProject", "sharedWithProjects", "ownedBy", "sharedWith", "scopes"];
const SERVER_KEYS = [
  "id",
  "versionId",
  "activeVersionId",
  "versionCounter",
  "createdAt",
  "updatedAt",
  "triggerCount",
  "meta",
];

const PLUMBING = new Set([
  ...["set", "noOp", "merge", "splitInBatches", "splitOut", "aggregate", "itemLists", "renameKeys", "limit", "sort"],
  ...["moveBinaryData", "manualTrigger", "start", "wait"],
]);
const GENERIC = new Set([
  "httpRequest",
  "httpRequestTool",
  "toolHttpRequest",
  "toolCode",
  "executeWorkflow",
  "toolWorkflow",
  "graphql",
]);
const FLOW = new Set(["if", "switch", "filter", "merge", "splitInBatches", "wait", "noOp", "stopAndError"]);
const SCRIPTS = new Set(["code", "function", "functionItem", "executeCommand"]);

/** A workflow, with the object around it that may name and describe it. */
interface Wrapped {
  file: Fields;
  wrapper: Fields;
}

/** n8n's command line exports a list, its API answers with `data`, and a template has `workflow`, once or twice. */
function workflowsIn(value: Found, wrapper: Fields = {}): Wrapped[] {
  return listOf(value)
    .filter(isFields)
    .flatMap((file) => {
      const inner = WRAPPING_KEYS.flatMap((key) => workflowsIn(file[key], isFields(file[key]) ? file : {}));
      // A template has `nodes` too, which only lists the types that it uses.
      return isWorkflow(file) && (inner.length === 0 || "connections" in file) ? [{ file, wrapper }] : inner;
    });
}

/** Each workflow becomes a subworkflow, so that it is a hit of its own and two exports can be compared. */
function bundleOf(source: Source, workflows: Wrapped[]): Workflow {
  const holds = `The file holds ${workflows.length} workflows`;
  const level = new Level();
  let size = 0;
  workflows.forEach((wrapped, index) => {
    const { file } = wrapped;
    const workflow = workflowOf(source, wrapped);
    size += workflow.nodes.length + 1;
    if (size > MAX_NODES) throw source.refusal(`${holds}, too many to read together. Export them with "--separate".`);
    const uuid = textOf(file.id);
    const label = workflow.title || "workflow";
    const step: WorkflowNode = { id: idOf(uuid ?? String(index)), kind: "task", label, operation: "subworkflow", uuid };
    if (source.detailed) Object.assign(step, { span: source.span([file]), nameSpan: workflow.titleSpan });
    source.add(level, step, [file], level.withPortNodes(workflow));
  });
  source.warn(`${holds}, which are read as subworkflows. To find copies among them, export with "--separate".`);
  return { ...level.finish("", "", []), titleSpan: source.detailed ? { start: 0, end: 1 } : undefined };
}

function isWorkflow(value: Found): value is Fields {
  if (!isFields(value) || !Array.isArray(value.nodes)) return false;
  if (value.nodes.length === 0) return isFields(value.connections);
  return value.nodes
    .map(fieldsOf)
    .some(({ type, typeVersion }) => typeVersion !== undefined || textOf(type)?.includes("n8n-nodes-"));
}

function workflowOf(source: Source, { file, wrapper }: Wrapped): Workflow {
  const level = new Level();
  const notes: Fields[] = [];
  const nodes = listOf(file.nodes);
  nodes.forEach((fields, index) => {
    if (!isFields(fields)) source.leaveOut("A node that is not an object is left out.", [nodes, index], fields);
    else if (textOf(fields.type)?.endsWith(".stickyNote")) notes.push(fields);
    else source.add(level, nodeOf(source, fields), [nodes, index]);
  });
  for (const [name, types] of Object.entries(fieldsOf(file.connections))) {
    for (const [type, slots] of Object.entries(fieldsOf(types))) {
      listOf(slots).forEach((slot, index) => {
        for (const end of listOf(slot).filter((item) => !isEmpty(item))) {
          const { node, type: input, index: inputSlot } = fieldsOf(end);
          const edge = {
            source: idOf(name),
            target: idOf(exactName(isFields(end) ? node : end) ?? ""),
            // Any other type attaches a model, tool or memory. No items flow along it.
            kind: type === "main" ? ("data" as const) : ("control" as const),
            sourcePort: portName(type, index),
            targetPort: portName(textOf(input) ?? type, Number(textOf(inputSlot) ?? 0)),
          };
          source.connect(level, edge, isFields(end) ? [end, "node"] : [fieldsOf(types), type]);
        }
      });
    }
  }

  const named = textOf(file.name) === undefined && textOf(wrapper.name) !== undefined ? wrapper : file;
  const title = source.name(textOf(named.name) ?? "", [named, "name"]);
  const noteTexts = notes.map(({ parameters }) => proseOf(fieldsOf(parameters).content) ?? "").sort();
  const description = textsOf([proseOf(file.description ?? wrapper.description) ?? "", ...noteTexts]).join("\n\n");
  const tags = textsOf(listOf(file.tags).map((tag) => (isFields(tag) ? tag.name : tag)));
  const workflow = level.finish(title, description, tags);
  if (source.detailed) {
    const read = ["name", "description", "tags", "nodes", "connections"];
    const unkept = [...PRIVATE_KEYS, ...PEOPLE_KEYS];
    workflow.titleSpan = source.nameSpan(named, ["name"], [file, Object.keys(file)[0]]);
    workflow.attributes = stated(without(file, [...read, ...unkept, ...SERVER_KEYS]));
    workflow.noise = filled({
      bookkeeping: filled({ ...only(file, SERVER_KEYS), private: privately(filled(only(file, unkept))) }),
      position: sorted(
        notes.map((note) => ({ ...note, parameters: without(fieldsOf(note.parameters), ["content"]) })).map(digestOf),
      ),
    });
  }
  return workflow;
}

function nodeOf(source: Source, fields: Fields): WorkflowNode {
  const operation = textOf(fields.type) ?? "node";
  const label = textOf(fields.name) ?? operation;
  const shortType = operation.slice(operation.lastIndexOf(".") + 1);
  const parameters = fieldsOf(fields.parameters);
  const scriptKey = SCRIPT_KEYS.find((key) => typeof parameters[key] === "string") ?? "";
  const serviceUri = textOf(parameters.url);
  const node: WorkflowNode = {
    id: idOf(exactName(fields.name) ?? label),
    kind: "task",
    label,
    operation,
    typeClass: typeClassOf(operation, shortType),
    plumbing: PLUMBING.has(shortType),
    generic: SCRIPTS.has(shortType) || GENERIC.has(shortType),
    version: textOf(fields.typeVersion),
    uuid: textOf(fields.id),
    description: proseOf(fields.notes),
    script: proseOf(parameters[scriptKey]),
    serviceUri,
  };
  if (!source.detailed) return node;
  const read = ["id", "name", "type", "typeVersion", "notes", "parameters", "position", "notesInFlow", "color"];
  return {
    ...node,
    parameters: without(parameters, [scriptKey, serviceUri ? "url" : ""]),
    attributes: stated({
      ...without(fields, [...read, "webhookId", ...PRIVATE_KEYS]),
      credentials: privately(fields.credentials),
    }),
    noise: filled({
      position: filled(only(fields, ["position", "notesInFlow", "color"])),
      uuid: textsOf([fields.id, fields.webhookId]),
    }),
    span: source.span([fields]),
    nameSpan: source.nameSpan(fields, ["name", "type"]),
  };
}

function typeClassOf(type: string, shortType: string): string {
  if (/trigger$|^(?:webhook|cron|start)$/i.test(shortType)) return "trigger";
  if (SCRIPTS.has(shortType)) return "script";
  if (FLOW.has(shortType)) return "flow";
  if (PLUMBING.has(shortType)) return "local";
  return type.includes("langchain") ? "model" : "service";
}

function portName(type: string, slot: number): string {
  return slot === 0 ? type : `${type} ${slot}`;
}

/** n8n tells "Send" from "Send ", and workflows do have both. */
function exactName(name: Found): string | undefined {
  return typeof name === "string" && name !== "" ? name : textOf(name);
}

const privately = (value: Found): string | null => (isEmpty(value) ? null : digestOf(value));

/** A switch that is off is the same as none. */
function stated(fields: Fields): Fields {
  return filled(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== false)));
}

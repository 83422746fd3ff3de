import { createHash } from "node:crypto";
import { idOf, Level } from "../workflow/inline";
import type { Fields, Workflow, WorkflowNode } from "../workflow/model";
import { compareTexts } from "../workflow/words";
import type { Format } from "./format";
import type { Source } from "./source";
import {
  fieldsOf,
  filled,
  isEmpty,
  isFields,
  listOf,
  only,
  proseOf,
  textOf,
  textsOf,
  without,
  type Found,
} from "./values";

export const n8n: Format = {
  name: "n8n",
  marker: /"typeVersion"\s*:|"type"\s*:\s*"[\w@/.-]{0,80}n8n-nodes-|"nodes"\s*:\s*\[\s*\]\s*,\s*"connections"/,
  read(source) {
    // n8n's command line exports a list, its API answers with `data`, and a template has `workflow`.
    const { data, workflow } = fieldsOf(source.value);
    const workflows = [source.value, data, workflow, fieldsOf(workflow).workflow].flatMap(listOf).filter(isWorkflow);
    if (workflows.length > 1 && !workflows.includes(workflow as Fields)) {
      throw source.refusal(`The file holds ${workflows.length} workflows. Export each to its own, with "--separate".`);
    }
    return workflows.length > 0 ? workflowOf(source, workflows[workflows.length - 1]) : undefined;
  },
};

const SCRIPT_KEYS = ["jsCode", "pythonCode", "functionCode", "command"];
/** Sample data, logins and what a server knows of its users. They are never kept. */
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
const GENERIC = new Set(["httpRequest", "toolHttpRequest", "toolCode", "executeWorkflow", "toolWorkflow", "graphql"]);
const FLOW = new Set(["if", "switch", "filter", "merge", "splitInBatches", "wait", "noOp", "stopAndError"]);
const SCRIPTS = new Set(["code", "function", "functionItem", "executeCommand"]);

function isWorkflow(value: Found): value is Fields {
  if (!isFields(value) || !Array.isArray(value.nodes)) return false;
  if (value.nodes.length === 0) return isFields(value.connections);
  return value.nodes
    .map(fieldsOf)
    .some(({ type, typeVersion }) => typeVersion !== undefined || textOf(type)?.includes("n8n-nodes-"));
}

function workflowOf(source: Source, file: Fields): Workflow {
  const level = new Level();
  const notes: string[] = [];
  const nodes = listOf(file.nodes);
  nodes.forEach((fields, index) => {
    if (!isFields(fields)) source.warn("A node that is not an object is left out.", [nodes, index]);
    else if (textOf(fields.type)?.endsWith(".stickyNote"))
      notes.push(proseOf(fieldsOf(fields.parameters).content) ?? "");
    else source.add(level, nodeOf(source, fields), [nodes, index]);
  });
  for (const [name, types] of Object.entries(fieldsOf(file.connections))) {
    for (const [type, slots] of Object.entries(fieldsOf(types))) {
      listOf(slots).forEach((slot, index) => {
        for (const end of listOf(slot).filter(isFields)) {
          const edge = {
            source: idOf(name.trim()),
            target: idOf(textOf(end.node) ?? ""),
            // Any other type attaches a model, tool or memory. No items flow along it.
            kind: type === "main" ? ("data" as const) : ("control" as const),
            sourcePort: portName(type, index),
            targetPort: portName(textOf(end.type) ?? type, Number(textOf(end.index) ?? 0)),
          };
          source.connect(level, edge, [end, "node"]);
        }
      });
    }
  }

  const title = source.name(textOf(file.name) ?? "", [file, "name"]);
  const description = textsOf([proseOf(file.description) ?? "", ...notes.sort()]).join("\n\n");
  const tags = textsOf(listOf(file.tags).map((tag) => (isFields(tag) ? tag.name : tag)));
  const workflow = level.finish(title, description, tags);
  if (source.detailed) {
    const read = ["name", "description", "tags", "nodes", "connections"];
    workflow.titleSpan = source.nameSpan(file, ["name"], [file, Object.keys(file)[0]]);
    workflow.attributes = stated(without(file, [...read, ...PRIVATE_KEYS, ...PEOPLE_KEYS, ...SERVER_KEYS]));
    workflow.noise = filled({ bookkeeping: filled({ ...only(file, SERVER_KEYS), pinData: digestOf(file.pinData) }) });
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
    id: idOf(label),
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
      credentials: digestOf(fields.credentials),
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

/** Lets the diff tell that something changed without holding it. */
function digestOf(value: Found): string | null {
  if (isEmpty(value)) return null;
  const ordered = (_: string, item: Found): Found =>
    isFields(item) ? Object.entries(item).sort(([a], [b]) => compareTexts(a, b)) : item;
  return createHash("sha256").update(JSON.stringify(value, ordered)).digest("hex").slice(0, 16);
}

/** A switch that is off is the same as none. */
function stated(fields: Fields): Fields {
  return filled(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== false)));
}

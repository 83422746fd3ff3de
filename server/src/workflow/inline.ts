import {
  MAX_EDGES,
  MAX_INLINED_CHARACTERS,
  MAX_NAME_LENGTH,
  MAX_NODES,
  MAX_SUBWORKFLOW_DEPTH,
  withCommas,
} from "./limits";
import { FlowkinError, type Edge, type Subworkflow, type Workflow, type WorkflowNode } from "./model";

/** A subworkflow, with the nodes that its step's ports stand for. They are undefined for a port that it lacks. */
export interface Body {
  workflow: Workflow;
  input(port: string): string | undefined;
  output(port: string): End | undefined;
  /** Its file, if it is referred to and not embedded. */
  file?: string;
}

export interface End {
  node: string;
  port?: string;
}

/** A name as an id. `/` joins the ids of nested steps, so it is escaped, and so is what would look like an escape. */
export function idOf(name: string): string {
  return name.includes("/") || name.includes("%") ? name.replace(/\/|%(?=2F|25)/g, encodeURIComponent) : name;
}

/** The id without those of the subworkflows around it. */
export function localId({ id }: WorkflowNode): string {
  return id.slice(id.lastIndexOf("/") + 1);
}

/** Undoes `idOf`. */
export function nameOf(id: string): string {
  return id.includes("%") ? id.replace(/%2F|%25/g, decodeURIComponent) : id;
}

/**
 * Builds one level of a workflow, inlining subworkflows port by port. All steps are added before the first edge.
 * Throws a `FlowkinError` as soon as a limit is passed.
 */
export class Level {
  private readonly nodes: WorkflowNode[] = [];
  private readonly edges: Edge[] = [];
  private readonly subworkflows: Subworkflow[] = [];
  private readonly steps = new Map<string, WorkflowNode>();
  private readonly bodies = new Map<string, Body>();
  private inlinedCharacters = 0;

  /** False if the id was taken. The step is then kept under an id of its own, which no edge names. */
  add(step: WorkflowNode, body?: Body): boolean {
    if (step.id.length > MAX_NAME_LENGTH) throw pastLimit(MAX_NAME_LENGTH, "characters in the id of a step");
    const unique = !this.steps.has(step.id);
    while (this.steps.has(step.id)) step.id += `#${this.steps.size + 1}`;
    this.steps.set(step.id, step);
    if (body) this.inline(step, body);
    else this.nodes.push(step);
    if (this.nodes.length + this.subworkflows.length > MAX_NODES) {
      throw pastLimit(MAX_NODES, "nodes with its subworkflows inlined");
    }
    return unique;
  }

  step(id: string): WorkflowNode | undefined {
    return this.steps.get(id);
  }

  /** Adds an edge between two steps. False if an end, or the port of a subworkflow, does not exist. */
  connect(edge: Edge): boolean {
    if (!this.steps.has(edge.source) || !this.steps.has(edge.target)) return false;
    const from = this.bodies.get(edge.source);
    const to = this.bodies.get(edge.target);
    if (!from && !to) {
      this.addEdge(edge);
      return true;
    }
    const fromAll = from !== undefined && edge.sourcePort === undefined && edge.kind === "control";
    const toAll = to !== undefined && edge.kind === "control";
    const sources = !from ? [{ node: edge.source, port: edge.sourcePort }] : sourcesIn(from, edge, fromAll);
    const targets = !to ? [{ node: edge.target, port: edge.targetPort }] : targetsIn(to, edge, toAll);
    if (!sources || !targets) return false;
    for (const source of sources) {
      for (const target of targets) {
        const joined = { ...edge, source: source.node, sourcePort: source.port };
        const declared = { source: fromAll ? edge.source : source.node, target: toAll ? edge.target : target.node };
        this.addEdge({
          ...joined,
          target: target.node,
          targetPort: target.port,
          ...((fromAll || toAll) && { declared }),
        });
      }
    }
    return true;
  }

  finish(title: string, description: string, tags: string[]): Workflow {
    return { title, description, tags, nodes: this.nodes, edges: this.edges, subworkflows: this.subworkflows };
  }

  /** The finished workflow as a body whose ports are its nodes `in:NAME` and `out:NAME`. */
  withPortNodes(workflow: Workflow): Body {
    const input = (port: string): string | undefined => this.steps.get(`in:${idOf(port)}`)?.id;
    const output = (port: string): End | undefined => {
      const node = `out:${idOf(port)}`;
      return this.steps.has(node) ? { node } : undefined;
    };
    return { workflow, input, output };
  }

  private inline(step: WorkflowNode, body: Body): void {
    const { workflow, file } = body;
    const inside = (id: string): string => `${step.id}/${id}`;
    const copy = (node: WorkflowNode): WorkflowNode => {
      this.inlinedCharacters += (node.description?.length ?? 0) + (node.script?.length ?? 0);
      const parent = node.parent === undefined ? step.id : inside(node.parent);
      return { ...node, id: inside(node.id), parent, file: node.file ?? file };
    };
    this.bodies.set(step.id, body);
    this.subworkflows.push({ step, body: workflow, file });
    this.inlinedCharacters += workflow.description.length;
    for (const nested of workflow.subworkflows) {
      if (nested.step.id.split("/").length >= MAX_SUBWORKFLOW_DEPTH) throw tooDeep();
      this.inlinedCharacters += nested.body.description.length;
      this.subworkflows.push({ ...nested, step: copy(nested.step) });
    }
    for (const node of workflow.nodes) this.nodes.push(copy(node));
    for (const edge of workflow.edges) {
      const moved = { ...edge, source: inside(edge.source), target: inside(edge.target) };
      if (edge.declared)
        moved.declared = { source: inside(edge.declared.source), target: inside(edge.declared.target) };
      this.addEdge(moved);
    }
    if (this.inlinedCharacters > MAX_INLINED_CHARACTERS) {
      throw pastLimit(MAX_INLINED_CHARACTERS, "characters of descriptions and scripts in its subworkflows");
    }
  }

  private addEdge(edge: Edge): void {
    if (this.edges.push(edge) > MAX_EDGES) throw pastLimit(MAX_EDGES, "edges with its subworkflows inlined");
  }
}

export function pastLimit(limit: number, what: string): FlowkinError {
  return new FlowkinError(`The workflow is past the limit of ${withCommas(limit)} ${what}.`);
}

export const tooDeep = (): FlowkinError => pastLimit(MAX_SUBWORKFLOW_DEPTH, "levels of subworkflows");

function sourcesIn(body: Body, edge: Edge, all: boolean): End[] | undefined {
  if (all) return tasksOf(body, edge.source);
  const end = body.output(edge.sourcePort ?? "");
  return end && [{ node: `${edge.source}/${end.node}`, port: end.port }];
}

function targetsIn(body: Body, edge: Edge, all: boolean): End[] | undefined {
  if (all) return tasksOf(body, edge.target, edge.targetPort);
  const node = body.input(edge.targetPort ?? "");
  return node === undefined ? undefined : [{ node: `${edge.target}/${node}` }];
}

/** A body without tasks offers its ports instead, so that the edge is not lost. */
function tasksOf({ workflow }: Body, step: string, port?: string): End[] {
  const tasks = workflow.nodes.filter((node) => node.kind === "task");
  return (tasks.length > 0 ? tasks : workflow.nodes).map((node) => ({ node: `${step}/${node.id}`, port }));
}

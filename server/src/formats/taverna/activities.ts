import type { WorkflowNode } from "../../workflow/model";
import { child, childText, type Element } from "../syntax/xml";
import { lastSegment } from "./annotations";

type Identity = Pick<
  WorkflowNode,
  "operation" | "type" | "typeClass" | "plumbing" | "generic" | "script" | "serviceUri" | "serviceName" | "authority"
>;

const URI_FIELDS = ["wsdl", "urlSignature", "endpoint", "mobyEndpoint", "serviceURI", "registryEndpoint"];
const REGISTRY_FIELDS = ["registryBase", "repositoryUrl", "presentationOrigin"];
const NAME_FIELDS = ["serviceName", "componentName", "externaltoolid", "usecaseid", "methodName", "datatypeName"];
const SCRIPT_FIELDS = ["script", "xpathExpression"];

/** All that `identityOf` reads of an activity's settings. */
export const IDENTIFYING_FIELDS = new Set([
  ...[...URI_FIELDS, ...REGISTRY_FIELDS, ...NAME_FIELDS, ...SCRIPT_FIELDS],
  ...["operation", "localworkerName", "authorityName", "useCaseDescription", "MartService", "MartDataset"],
]);

/** Activities by what they run. Any other class is a type class of its own. */
const TYPE_CLASSES: [string, RegExp][] = [
  ["service", /^(?:WSDL|REST|Soaplab|Biomart|Biomoby|SADI)Activity$/],
  ["script", /^(?:Beanshell|Rshell)Activity$/],
  ["tool", /^(?:ExternalTool|UseCase|ApiConsumer)Activity$/],
  ["workflow", /^(?:Dataflow|Component)Activity$/],
  ["local", /^(?:Localworker|XPath|SpreadsheetImport)Activity$/],
  ["constant", /^StringConstantActivity$/],
  ["splitter", /^(?:XMLInputSplitter|XMLOutputSplitter|BiomobyObject|MobyParseDatatype)Activity$/],
];

const PLUMBING_WORKERS = new Set([
  ...["StringListMerge", "FlattenList", "StringConcat", "SplitByRegex", "StringStripDuplicates", "EchoList"],
  ...["FilterStringList", "RegularExpressionStringList", "SliceList", "PadNumber", "ByteArrayToString"],
  ...["StringSetUnion", "StringSetIntersection", "StringSetDifference", "EncodeBase64", "DecodeBase64"],
]);

export function settingsOf(activity: Element | undefined): Element | undefined {
  return child(activity, "configBean")?.children[0];
}

export function identityOf(activity: Element | undefined): Identity {
  const type = lastSegment(childText(activity, "class") ?? "") || "processor";
  const settings = settingsOf(activity);
  const first = (fields: string[]): string | undefined => {
    const field = fields.find((name) => childText(settings, name));
    return field && childText(settings, field);
  };
  const worker = lastSegment(childText(settings, "localworkerName") ?? "") || undefined;
  const typeClass = TYPE_CLASSES.find(([, classes]) => classes.test(type))?.[0] ?? type;
  const serviceUri = first(URI_FIELDS) ?? first(REGISTRY_FIELDS) ?? child(settings, "MartService")?.attributes.location;
  const soaplabTool = type === "SoaplabActivity" ? serviceUri?.split("/").pop() : undefined;
  return {
    operation: (type === "WSDLActivity" ? childText(settings, "operation") : worker) ?? type,
    type,
    typeClass,
    plumbing: typeClass === "constant" || typeClass === "splitter" || PLUMBING_WORKERS.has(worker ?? ""),
    // A plug-in's own class says what it does; Taverna's general ones do not.
    generic: type !== "WSDLActivity" && worker === undefined && typeClass !== type,
    script: first(SCRIPT_FIELDS) ?? childText(child(settings, "useCaseDescription"), "command"),
    serviceUri,
    serviceName: first(NAME_FIELDS) ?? soaplabTool ?? child(settings, "MartDataset")?.attributes.name,
    authority: childText(settings, "authorityName"),
  };
}

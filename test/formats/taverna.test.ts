import { describe, expect, it } from "vitest";
import { dataflow, layers, meaning, nested, nodeOf, processor, read, t2flow, wiring } from "./support";

const readTop = (parts, ...others) => read("a.t2flow", t2flow(dataflow("top", parts), ...others));
const only = (...parts: Parameters<typeof processor>) => readTop({ processors: [processor(...parts)] }).nodes[0];
const chain = (bean, text, date = "2010-01-01 00:00:00.0 GMT") =>
  `<annotation_chain><c><annotationAssertions><a><annotationBean class="x.${bean}"><text>${text}</text></annotationBean>
    <date>${date}</date></a></annotationAssertions></c></annotation_chain>`;

describe("Taverna files", () => {
  it("takes the newest title, by unpadded milliseconds", () => {
    const titles = [
      ["old", "05.9"],
      ["new", "05.100"],
      ["tie", "05.100"],
      ["older", "04.999"],
    ];
    const chains = titles.map(([text, time]) => chain("DescriptiveTitle", text, `2010-02-03 14:05:${time} GMT`));
    const reading = readTop({ rest: `<annotations>${chains.join("")}${chain("Author", "Me")}</annotations>` });
    expect([reading.title, reading.at(reading.titleSpan)]).toEqual(["new", "<text>new</text>"]);
    expect(reading.annotations).toEqual({ name: "top", Author: "Me" });
    expect(readTop({}).title).toBe("");
  });

  it.each([
    [
      "WSDL",
      "<wsdl>http://a/b</wsdl><operation>run</operation>",
      { operation: "run", serviceUri: "http://a/b", typeClass: "service" },
    ],
    ["Localworker", "<localworkerName>a.FlattenList</localworkerName>", { operation: "FlattenList", plumbing: true }],
    ["Beanshell", "<script>a &lt; b;&#xd;\r\nc;</script>", { script: "a < b;\nc;", plumbing: false, parameters: {} }],
    ["Rshell", "<script><![CDATA[a <- '&lt;']]></script>", { script: "a <- '&lt;'", typeClass: "script" }],
    ["StringConstant", "<value> </value>", { parameters: { value: " " }, plumbing: true }],
    ["Biomoby", "<serviceName>s</serviceName><authorityName>a</authorityName>", { serviceName: "s", authority: "a" }],
    ["ExternalTool", "<useCaseDescription><command>ls</command></useCaseDescription>", { script: "ls" }],
    ["Novel", "<constructor>007</constructor>", { operation: "NovelActivity", parameters: { constructor_: "007" } }],
  ])("identifies a %s activity", (type, bean, expected) => {
    expect(only("42", type, `<bean>${bean}</bean>`)).toMatchObject({ id: "42", label: "42", ...expected });
  });

  it("keeps port depths, the dispatch stack and the iteration strategy", () => {
    const rest = `<inputPorts><port><name>a</name><depth>1</depth></port></inputPorts>
      <dispatchStack><dispatchLayer><class>x.Retry</class><configBean><c><maxRetries>3</maxRetries></c></configBean></dispatchLayer></dispatchStack>
      <iterationStrategyStack><iteration><strategy><dot><port name="a" depth="1"/><port name="b" depth="0"/></dot></strategy></iteration></iterationStrategyStack>`;
    expect(only("p", "Beanshell", "<bean/>", rest).attributes).toEqual({
      inputs: { a: { depth: "1" } },
      dispatchOrder: "Retry",
      dispatch: { Retry: { maxRetries: "3" } },
      iteration: "dot(a:1, b:0)",
    });
  });

  it("keeps fail-over activities", () => {
    const second =
      "<activity><class>x.RESTActivity</class><configBean><b><httpMethod>GET</httpMethod></b></configBean></activity>";
    const [node] = readTop({ processors: [processor("p").replace("</activities>", `${second}</activities>`)] }).nodes;
    expect(node.attributes.failOver).toEqual([{ class: "RESTActivity", settings: { httpMethod: "GET" } }]);
  });

  it("tells ports from processors of the same name, and orders merges", () => {
    const links = ["a > a.x", "b.y > a merge", "a.y > a merge"];
    const reading = readTop({ inputs: ["a"], outputs: ["a"], processors: [processor("a"), processor("b")], links });
    expect(wiring(reading)).toEqual(["a:y > out:a", "b:y > out:a", "in:a > a:x"]);
    expect(reading.edges.map(({ order }) => order)).toEqual([undefined, 0, 1]);
  });

  it("inlines each use of a dataflow through its port maps, and control links reach all its tasks", () => {
    const maps = '<inputMap><map from="x" to="i"/></inputMap><outputMap><map from="o" to="y"/></outputMap>';
    const reading = readTop(
      {
        processors: [processor("first"), nested("one", "sub", maps), nested("t/wo", "sub"), processor("last")],
        links: ["first.y > one.x", "one.y > t/wo.i"],
        rest: '<conditions><condition control="t/wo" target="last"/></conditions>',
      },
      dataflow("sub", {
        inputs: ["i"],
        outputs: ["o"],
        processors: [processor("p"), processor("q")],
        links: ["i > p.x", "p.y > o"],
      }),
    );
    expect(layers(reading)).toEqual([["first", "q", "q"], ["p"], ["p"], ["last"]]);
    expect(wiring(reading)).toEqual(expect.arrayContaining(["one/out:o > t%2Fwo/in:i", "t%2Fwo/q ~> last"]));
    expect(reading.at(nodeOf(reading, "one/q").nameSpan)).toBe("<name>q</name>");
  });

  it("warns of a missing and of an unused dataflow", () => {
    const { problems, nodes } = readTop({ processors: [nested("p", "gone")] }, dataflow("spare", {}));
    expect(nodes).toHaveLength(1);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringMatching(/not in the file/),
      expect.stringMatching(/no processor runs/),
    ]);
  });

  it("reads the same with a namespace prefix, comments, a declaration and indentation", () => {
    const text = t2flow(
      dataflow("top", {
        inputs: ["i"],
        processors: [processor("p", "Beanshell", "<b><script>x</script><inputs></inputs></b>")],
        links: ["i > p.x"],
      }),
    );
    const prefixed = text.replace(/<(\/?)/g, "<$1t:").replace("xmlns", "xmlns:t");
    const padded = `<?xml version="1.0"?>\r\n<!DOCTYPE workflow><!-- <dataflow> -->${text.replaceAll("><", ">\r\n  <!-- a > b --><")}`;
    for (const variant of [prefixed, padded]) {
      const reading = read("A.XML", variant);
      expect(meaning(reading)).toEqual(meaning(read("a.t2flow", text)));
      expect(reading.at(nodeOf(reading, "p").span)).toMatch(/^<(t:)?processor>.*processor>$/s);
    }
  });
});

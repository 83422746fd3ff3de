import { describe, expect, test } from "vitest";
import { comparisonAsPage } from "../../server/src/report/html/page";
import { comparisonAsJson } from "../../server/src/report/json";
import { comparisonAsMarkdown } from "../../server/src/report/markdown";
import { comparisonAsText } from "../../server/src/report/text";
import { entryOf } from "../../server/src/workflow/entry";
import { MASK, maskedText } from "../../server/src/workflow/secrets/text";
import { compare, flowkinWorkflow, read } from "./support";

const [OLD, NEW] = ["0ld5ecr3tAbcd1234efgh", "n3w5ecr3tWxyz9876ijkl"];

const withStep = (step?: object) =>
  flowkinWorkflow({ nodes: [{ id: "keep" }, ...(step ? [{ id: "s", ...step }] : [])] });

function expectHidden(before, after) {
  const comparison = compare(before, after);
  expect(comparison.changes).not.toEqual([]);
  const texts = [
    comparisonAsText(comparison, { unfold: true }),
    comparisonAsMarkdown(comparison),
    comparisonAsPage(comparison),
  ];
  expect(JSON.stringify([comparison, comparisonAsJson(comparison), texts])).not.toMatch(/5ecr3t|1234efgh|9876ijkl/);
  return comparison;
}

/** When it changes, appears or goes, and when its whole step does. */
function expectAlwaysHidden(stepWith: (secret: string) => object) {
  const [before, after] = [withStep(stepWith(OLD)), withStep(stepWith(NEW))];
  expect(expectHidden(before, after).changes).toMatchObject([{ secret: true }]);
  for (const other of [withStep({}), withStep()]) {
    expectHidden(before, other);
    expectHidden(other, after);
  }
}

describe("parameters", () => {
  test.each([
    ...["password", "db_passwd", "PASSWORD2", "userPassword", "passphrase", "pwd", "smtp_pass", "pass", "api_key"],
    ...["apiKey", "APIKEY", "X-API-Key", "accessToken", "token", "github_token", "token_value", "client_secret"],
    ...["aws_secret_access_key", "privateKey", "credentials", "Authorization", "auth", "Cookie", "login|password"],
    ...[
      "ncbi_key",
      "key",
      "GITHUB_PAT",
      "sessionId",
      "pin",
      "otp",
      "pswd",
      "contraseña",
      "hmac",
      "connectionString",
      "keytab",
    ],
  ])("%s", (name) => expectAlwaysHidden((secret) => ({ parameters: { [name]: secret } })));

  test.each<[string, (secret: string) => unknown]>([
    ["in a list", (secret) => [{ host: "a" }, { users: [{ password: secret }] }]],
    ["under a secret's name", (secret) => ({ credentials: { basic: [secret] } })],
    ["as a name and a value", (secret) => [{ name: "Authorization", value: secret }]],
    ["as a key and a value", (secret) => [{ value: secret, key: "x-api-key" }]],
    ["as a variable", (secret) => [{ envName: "DB_PASSWORD", envValue: secret }]],
    ["as a pair", (secret) => [["X-Auth-Token", secret]]],
    ["after a flag", (secret) => ["login", "--password", secret, "--quiet"]],
  ])("%s", (_, make) => expectAlwaysHidden((secret) => ({ parameters: { options: make(secret) } })));

  test("a header that is renamed as its value changes", () => {
    const header = (name, value) => withStep({ parameters: { headers: [{ name, value }] } });
    expectHidden(header("Authorization", OLD), header("X-Mine", NEW));
  });

  test("a number", () => {
    const [a, b] = [1234, 5678].map((password) => withStep({ parameters: { password } }));
    expect(compare(a, b).changes).toMatchObject([{ before: MASK, after: MASK, secret: true }]);
  });

  test.each([
    ...["key", "sort_key", "batch_key", "max_tokens", "maxTokens", "tokenizer", "token_pattern", "eos_token"],
    ...["secretome", "two_pass", "bypass", "passes", "author", "authentication", "keyword", "nodeCredentialType"],
    ...["pat", "salt", "code", "tokens"],
  ])("%s is no secret", (name) => {
    const [a, b] = ["chrom", "start"].map((value) => withStep({ parameters: { [name]: value } }));
    expect(compare(a, b).changes).toMatchObject([{ before: "chrom", after: "start" }]);
  });
});

describe("texts", () => {
  // Letters alone, so that the secret itself is no sign that the text is worth searching.
  test.each([
    ...["pwd", "psw", "creds", "bearer", "jwt", "oauth", "cookie", "otp", "pin", "accessCode", "pin_code", "senha"],
    ...["Kennwort", "wachtwoord", "contrasena", "mot_de_passe", "secret", "token", "sshKey", "API key"],
  ])("%s=", (name) => expect(maskedText(`${name}=abc`)).toBe(`${name}=${MASK}`));

  test.each([
    ...[
      "ftp://ann:X@host",
      "https://X@host",
      "/a?sig=X",
      "/a?x-amz-signature=X",
      "/a?appid=X",
      "Basic X",
      "curl -u a:X",
    ],
    ...["curl --user a:X", "identified by 'X'", "mysql -pX", "login -p X", "lftp -u a,X", 'getConnection(a, b, "X")'],
    ...[
      "eyJX.X.X",
      "sk-X",
      "ya29.X",
      "AIzaX",
      "pypi-AgEX",
      "github_pat_X",
      "hf_XX",
      "npm_XX",
      "gsk_XX",
      "AKIAX",
      "SG.X.X",
      "hooks.slack.com/a/X",
      "api.telegram.org/X",
    ],
    ...["discord.com/api/webhooks/X", "-----BEGIN PRIVATE KEY-----X"],
  ])("%s", (form) => expect(maskedText(form.replaceAll("X", "QRSTQRSTQRSTQRST"))).not.toContain("QRST"));

  test("a generated key that nothing names is not among a description's words", () => {
    const description = "Ask bowtie2 with 3f9a1c77e0b2d4aa or 1b4e28ba-2fa1-11d2-883f-0016d3cca427";
    expect(entryOf(flowkinWorkflow({ nodes: [], description }), { path: "" }, "").words).toEqual(["ask", "bowtie2"]);
  });

  test.each([
    "postgres://ann:SECRET@db.example.org/main",
    "https://ann:p@ss/SECRET@example.org/",
    "https://SECRET@example.org/repository.git",
    "https://example.org/?q=1&api_key=SECRET&page=2",
    "https://example.org/?key=SECRET",
    "https://hooks.slack.com/services/T0/B0/SECRET",
    "Server=db;Uid=ann;Pwd=SECRET;",
    'curl -H "Authorization: Token SECRET" example.org',
    "curl -u ann:SECRET example.org",
    "send Bearer SECRET",
    "login --password SECRET",
    "login --token='a SECRET'",
    "mysql -u ann -pSECRET main",
    "export API_TOKEN=SECRET",
    'String password = "a \\" SECRET";',
    'password: str = "SECRET"',
    "token <- 'SECRET'",
    'if (password == "SECRET") open();',
    'password = """\nSECRET\n"""',
    'config["password"] = "SECRET"',
    '$options = ["secret" => "SECRET"];',
    'connection.setPassword("SECRET");',
    'request.setHeader("X-API-Key", "SECRET");',
    'new PasswordAuthentication("ann", "SECRET")',
    'get(url, auth=("ann", "SECRET"))',
    "user: ann\npassword: two words SECRET",
    "password: |\n  first\n  SECRET\nuser: ann",
    "- name: API_KEY\n  value: SECRET",
    "<login><password>SECRET</password></login>",
    '<property name="password" value="SECRET"/>',
    '{"user": "ann", "password": "SECRET"}',
    '={"id": {{ $json.id }}, "headers": [{"value": "SECRET", "name": "Authorization"}]}',
    '{"credentials": {"basic": ["SECRET"]}}',
    'body = "{\\"token\\": \\"SECRET\\"}"',
    "-----BEGIN RSA PRIVATE KEY-----\nfirst\nSECRET\n-----END RSA PRIVATE KEY-----",
    "use ghp_SECRET",
    "smtp://ann@example.org:SECRET@mail.example.org:25",
    "ann:SECRET@tcp(db:3306)/main",
    "docker login -u ann -p SECRET",
    "machine example.org login ann password SECRET",
    "CREATE USER ann WITH PASSWORD 'SECRET'",
    "process.env.API_KEY || 'SECRET'",
    "ENV API_KEY SECRET",
    "password:\n  SECRET",
    "https://example.org/run?code=SECRET",
    "**Password**: SECRET",
  ])("%s", (text) => {
    expectAlwaysHidden((secret) => ({ parameters: { text: text.replace("SECRET", secret) } }));
  });

  test.each(["script", "serviceUri", "description"])("in a step's %s", (field) => {
    expectAlwaysHidden((secret) => ({ [field]: `https://ann:${secret}@example.org/` }));
  });

  test("a script's other lines stay readable, and an unchanged secret beside them is hidden", () => {
    const script = (limit) => withStep({ script: `password = "${OLD}"\nlogin("${OLD}")\nmax_tokens = ${limit}` });
    expect(expectHidden(script(1), script(2)).changes[0].lines.map(({ sign, text }) => sign + text)).toEqual([
      "@line 1",
      ` password = "${MASK}"`,
      ` login("${MASK}")`,
      "-max_tokens = 1",
      "+max_tokens = 2",
    ]);
  });

  test.each([
    "sort --key=2,2n",
    "sorted(rows, key=len)",
    "http://localhost:8080/a@b",
    "Basic statistics",
    "if (password == null) ask();",
    '{"key": "id"}',
  ])("%s holds none", (text) =>
    expect(compare(withStep({ script: "" }), withStep({ script: text })).changes[0].after).toBe(text),
  );
});

describe("a value that only its step's name or connection gives away", () => {
  test("a Galaxy input", () => {
    const input = (secret) => ({
      id: 0,
      type: "parameter_input",
      label: "Your API key",
      tool_state: { default: secret },
    });
    const [a, b] = [OLD, NEW].map((secret) =>
      read("/a.ga", { a_galaxy_workflow: "true", steps: { 0: input(secret) } }),
    );
    expectHidden(a, b);
    expectHidden(withStep(), b);
  });

  test.each([
    "password: {default: SECRET}",
    "password: {label: Login, default: SECRET}",
    "x: {label: Password, default: SECRET}",
  ])("the CWL input %s", (input) => {
    const text = (secret) =>
      `class: Workflow\ncwlVersion: v1.2\nsteps: []\ninputs:\n  ${input.replace("SECRET", secret)}`;
    expectHidden(read("/a.cwl", text(OLD)), read("/a.cwl", text(NEW)));
  });

  test.each([
    ["password_value", "text"],
    ["constant", "password"],
  ])("the Taverna constant %s, which feeds %s", (name, port) => {
    const flow = (secret) =>
      read(
        "/a.t2flow",
        `<workflow xmlns="http://taverna.sf.net/2008/xml/t2flow"><dataflow id="1" role="top"><processors>
          <processor><name>${name}</name><activities><activity>
            <class>net.sf.taverna.t2.activities.stringconstant.StringConstantActivity</class>
            <configBean><bean><value>${secret}</value></bean></configBean>
          </activity></activities></processor>
          <processor><name>login</name></processor></processors>
          <datalinks><datalink>
            <sink type="processor"><processor>login</processor><port>${port}</port></sink>
            <source type="processor"><processor>${name}</processor><port>value</port></source>
          </datalink></datalinks></dataflow></workflow>`,
      );
    expectHidden(flow(OLD), flow(NEW));
    expectHidden(flow(OLD), withStep());
  });
});

import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";
import typescript from "typescript-eslint";

// Each part of server/src may import only those before it.
const PARTS = ["workflow", "formats", "similarity", "search", "diff", "evaluation", "report", "workspace", "engine"];
const FACES = ["lsp", "cli"];
const placesOf = (part) => [`./server/src/${part}`, `./server/src/${part}.ts`];

const zones = [
  ...[...PARTS, FACES[0]].map((part, index) => ({
    target: placesOf(part),
    from: [...PARTS, ...FACES].slice(index + 1).flatMap(placesOf),
    message: "Imports point from the faces towards the model, never back.",
  })),
  { target: "./server", from: "./client" },
  { target: "./client", from: "./server/src", except: ["./lsp/protocol.ts"] },
];

const forbid = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });
const editor = { regex: "^vscode$", message: "Only client/ imports vscode." };
const protocol = { regex: "^vscode-language", message: "Only lsp/ knows the protocol." };
const disk = { regex: "^(node:)?(fs|child_process)(/|$)", message: "Only workspace/ touches the disk." };
const network = { regex: "^(node:)?(https?|http2|net|tls|dgram|dns)(/|$)", message: "Flowkin never uses the network." };

export default typescript.config(
  { ignores: ["dist", "build", ".vscode-test"] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ["server/**/*.ts", "client/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts", ".js", ".json"] })],
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { zones }],
      // A `Work` function that ends at once has nothing to yield.
      "require-yield": "off",
      ...forbid(network),
    },
  },
  { files: ["server/**/*.ts"], rules: forbid(editor, protocol, disk, network) },
  { files: ["server/src/workspace/**", "server/src/cli/launch.ts"], rules: forbid(editor, protocol, network) },
  { files: ["server/src/lsp/**"], rules: forbid(editor, disk, network) },
  {
    files: ["test/**", "bench/**"],
    rules: { "@typescript-eslint/no-explicit-any": "off", "@typescript-eslint/no-non-null-assertion": "off" },
  },
  // The extension host loads its tests with `require`.
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
);

import { defineConfig } from "vitest/config";
import { pageConstants } from "./scripts/webviews.mjs";

export default defineConfig({
  define: pageConstants(),
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**"],
    globalSetup: "test/support/build.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

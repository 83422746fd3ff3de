import { setFlagsFromString } from "node:v8";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "./server";

// V8 lets garbage reach three times the live data before it collects, which is too much beside a large index.
setFlagsFromString("--heap-growing-percent=40");

const connection = createConnection();

// The index is made of immutable records, so a failure leaves nothing half done, and a client restarts only a few times.
process.on("uncaughtException", (error) => connection.console.error(error.stack ?? String(error)));

serve(connection);

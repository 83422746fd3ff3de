import { createConnection } from "vscode-languageserver/node";
import { serve } from "./server";

const connection = createConnection();

// The index is made of immutable records, so a failure leaves nothing half done, and a client restarts only a few times.
process.on("uncaughtException", (error) => connection.console.error(error.stack ?? String(error)));

serve(connection);

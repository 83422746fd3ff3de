import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { folderWith, type Files } from "../workspace/folder";
import { Client, uriOf, type ClientOptions } from "./client";

/** One server for all the tests of a file, each in a folder of its own. */
export function sharedServer() {
  let client: Client;
  beforeAll(async () => void (client = await Client.start()));
  afterAll(() => client.stop());
  return async (files: Files = {}, settings = {}) => {
    const folder = folderWith(files);
    for (const uri of [...client.buffers.keys()]) client.close(uri);
    client.filesExclude = {};
    client.received.length = 0;
    await client.setFolders([]);
    await client.configure(settings);
    await client.setFolders([folder.root]);
    // By now the server has our replies to its own requests, and has sent what follows from them.
    await client.settled();
    onTestFinished(() => expect(errorsLogged(client)).toEqual([]));
    return { ...folder, client, uri: (name: string) => uriOf(folder.path(name)) };
  };
}

export async function ownServer(options: ClientOptions) {
  const client = await Client.start(options);
  onTestFinished(() => client.stop());
  return client;
}

export const errorsLogged = (client: Client) => client.paramsOf("window/logMessage").filter(({ type }) => type === 1);

/** Each indexed file as "file: title", once all changes are in. */
export async function listed(client: Client) {
  await client.settled();
  return (await client.request("flowkin/workflows", { top: 1e6 })).map(({ file, title }) => `${file}: ${title}`);
}

export async function similar(client: Client, uri: string) {
  return (await client.request("flowkin/findSimilar", { query: { uri } })).hits.map(({ file }) => file);
}

// Loaded into the language server, so that the benchmark can ask for its memory without a request that users would get too.
process.on("SIGUSR2", () => {
  const resident = process.memoryUsage.rss();
  globalThis.gc();
  const memory = { resident, peak: process.resourceUsage().maxRSS * 1024, heap: process.memoryUsage().heapUsed };
  const message = JSON.stringify({ jsonrpc: "2.0", method: "probe/memory", params: memory });
  process.stdout.write(`Content-Length: ${message.length}\r\n\r\n${message}`);
});

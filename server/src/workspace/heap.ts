/**
 * V8 would let garbage reach three times the index's size. A face calls this once the index is built: while that grows,
 * collecting sooner only costs time. It holds for the whole process, so the library never calls it.
 */
export function collectGarbageSooner(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--heap-growing-percent=30");
}

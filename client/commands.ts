import { commands, window, type Disposable } from "vscode";
import { messageOf } from "./text";

/** Registers commands by their ids. One that fails shows its message, as plain text. */
export function registerCommands(handlers: Record<string, (...values: never[]) => unknown>): Disposable[] {
  return Object.entries(handlers).map(([id, handler]) =>
    commands.registerCommand(id, async (...values: never[]) => {
      try {
        return await handler(...values);
      } catch (error) {
        void window.showErrorMessage(messageOf(error));
        return undefined;
      }
    }),
  );
}

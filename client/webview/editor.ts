import type { WebviewApi } from "vscode-webview";
import { find } from "./dom";
import type { Kept, Ready, Update } from "./messages";

/** Absent in a saved page. */
export const editor: WebviewApi<Kept> | undefined =
  typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : undefined;

export function keptView<View>(): View | undefined {
  return editor?.getState()?.view as View | undefined;
}

export function keep(change: Kept): void {
  editor?.setState({ ...editor.getState(), ...change });
}

/** Asks the extension for the content, and passes on each new version of it. */
export function onContent<Content>(show: (content: Content) => void): void {
  window.addEventListener("message", ({ data, origin }: MessageEvent<Update<Content>>) => {
    if (origin !== window.origin) return;
    if (data.subject !== undefined) keep({ subject: data.subject });
    const notice = find("#notice");
    notice.textContent = data.notice ?? "";
    notice.hidden = data.notice === undefined;
    if (data.content !== undefined) show(data.content);
  });
  editor?.postMessage({ action: "ready" } satisfies Ready);
}

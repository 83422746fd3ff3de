import type { WorkDoneProgressServerReporter } from "vscode-languageserver";
import type { Session } from "./session";

export interface Progress {
  report(done: number, total: number): void;
  end(): void;
}

const REPORT_INTERVAL_MS = 200;

/** Shows from its first report on, if the client can show progress. The work never waits for the client. */
export function lazyProgress(session: Session, title: string): Progress {
  let reporter: Promise<WorkDoneProgressServerReporter> | undefined;
  let nextReport = 0;
  const send = (use: (reporter: WorkDoneProgressServerReporter) => void): void => {
    if (reporter) session.background(reporter.then(use));
  };
  return {
    report(done, total) {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_INTERVAL_MS;
      if (!reporter) {
        reporter = session.connection.window.createWorkDoneProgress();
        send((created) => created.begin(title, 0));
      }
      if (total > 0) send((created) => created.report(Math.floor((100 * done) / total), `${done} of ${total}`));
    },
    end: () => send((created) => created.done()),
  };
}

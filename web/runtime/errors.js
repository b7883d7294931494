import { t } from "../lib/i18n.js";

/** Why a call failed. The message is ready to show, in the page's language. */
export class PythonError extends Error {
  /**
   * @param {"input" | "python" | "download" | "crash"} kind
   * @param {string} message
   * @param {string | null} [field] The input at fault.
   */
  constructor(kind, message, field) {
    super(message);
    this.name = "PythonError";
    this.kind = kind;
    this.field = field ?? undefined;
  }
}

export const downloadFailed = () => new PythonError("download", t("python.download_failed"));
export const downloadDamaged = () => new PythonError("download", t("python.download_damaged"));
export const crashed = () => new PythonError("crash", t("python.crashed"));
export const unsupported = () => new PythonError("crash", t("python.unsupported"));

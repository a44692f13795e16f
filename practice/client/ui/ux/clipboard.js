import { h } from "../dom.js";

export class ClipboardHelper {
  /** The clipboard API needs a secure context and permission; the old command needs neither. */
  async copyPlainText(text) {
    practice.clipboard = text;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const field = h("textarea", { class: "visually-hidden" }, text);
      document.body.append(field);
      field.select();
      document.execCommand("copy");
      field.remove();
    }
  }
}

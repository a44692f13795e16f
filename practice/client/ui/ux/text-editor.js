import { h, icon, parseHTML } from "../dom.js";

const CONTENT_LINK = /@(UUID|Actor|Item|Scene|Macro|JournalEntry|Compendium)\[([^\]]+)](?:{([^}]+)})?/g;
const INLINE_ROLL = /\[\[(\/[a-zA-Z]+\s)?(.*?)]{2,3}(?:{([^}]+)})?/g;

async function contentLink([, type, target, label]) {
  const uuid = type === "UUID" ? target : `${type}.${target}`;
  const linked = await fromUuid(uuid).catch(() => null);
  const attributes = {
    class: `content-link${linked ? "" : " broken"}`,
    "data-link": true,
    "data-uuid": uuid,
  };
  return h(
    "a",
    attributes,
    icon(`fa-solid fa-${linked ? "link" : "unlink"}`),
    label ?? linked?.name ?? target,
  );
}

async function inlineRoll([, command, formula, label], rollData) {
  const die = icon("fa-solid fa-dice-d20");
  if (command) return h("a", { class: "inline-roll roll", "data-formula": formula }, die, label ?? formula);
  try {
    const { total } = await new Roll(formula, rollData).evaluate({ allowInteractive: false });
    const attributes = { class: "inline-roll inline-result", "data-tooltip-text": formula };
    return h("a", attributes, die, label ? `${label}: ${total}` : String(total));
  } catch {
    // Text that is no formula stays as it was written.
    return null;
  }
}

async function replaceInText(root, pattern, replacement) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const element = await replacement(match);
      if (!element) continue;
      const matched = node.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(element);
    }
  }
}

export class TextEditor {
  static get implementation() {
    return this;
  }

  /** Works on parsed text nodes, so writing `[` as an entity does not stop it, and attributes are untouched. */
  static async enrichHTML(content, { documents = true, rolls = true, secrets = false, rollData = {} } = {}) {
    const fragment = parseHTML(content ?? "");
    if (!secrets)
      fragment.querySelectorAll("section.secret:not(.revealed)").forEach((secret) => secret.remove());
    if (documents) await replaceInText(fragment, CONTENT_LINK, contentLink);
    if (rolls) await replaceInText(fragment, INLINE_ROLL, (match) => inlineRoll(match, rollData));
    const holder = document.createElement("template");
    holder.content.append(fragment);
    return holder.innerHTML;
  }
}

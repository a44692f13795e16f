/** What one user's page shows. */

const TOKEN = /Scene\.\w+\.Token\.\w+/g;
const HOUSE_MOVE = /^[A-Za-z0-9]{16}$/;

/** Runs in the page, once the redraws that are due have run. JSON is much quicker to hand over than objects. */
async function readPage(secrets) {
  for (let task = 0; task < 2; task++) await new Promise((resolve) => setTimeout(resolve));
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const text = (root, selector) => root?.querySelector(selector)?.textContent.trim();
  const places = {
    card: "#chat .chat-log",
    fights: "#clinch-fights .window-content",
    start: "#clinch-start .window-content",
    restrain: "#clinch-restrain .window-content",
    step: "#clinch-step .window-content",
    aim: "#hud #clinch-aim",
    prompt: ".application.dialog .window-content",
  };
  const roots = Object.entries(places).flatMap(([place, selector]) =>
    all(document, selector).map((root) => ({ place, root })),
  );
  const messageOf = (element) => element.closest("[data-message-id]")?.dataset.messageId;
  const rowOf = (element) => element.closest(".clinch-holds > *")?.querySelector("[data-fold]").dataset.fold;
  const labelOf = (element) =>
    element.matches("select")
      ? element.closest("label").firstChild
      : element.matches("input")
        ? element.closest("label")
        : element;
  const elements = (globalThis.shownControls = []);

  function readControl(element, place) {
    const isField = element.matches("input, select");
    const isSummary = element.matches("summary");
    const opener = element.closest(".clinch-drawer")?.previousElementSibling?.querySelector("[data-path]");
    return {
      index: elements.push(element) - 1,
      place,
      message: messageOf(element),
      title: text(element.closest(".clinch-panel"), ".clinch-heading > span"),
      row: rowOf(element),
      drawer: opener?.dataset.path,
      data: { ...element.dataset, tooltipText: undefined },
      icon: element.querySelector(".clinch-icon")?.dataset.icon,
      label: labelOf(element)?.textContent.replace(/\s+/g, " ").trim() || (element.ariaLabel ?? ""),
      live: !element.disabled && element.ariaDisabled !== "true",
      open: isSummary
        ? String(element.parentElement.open)
        : (element.ariaExpanded ?? element.ariaPressed ?? undefined),
      folded: Boolean(!isSummary && element.closest("details:not([open])")),
      price: text(element, ".clinch-price"),
      odds: text(element, ".clinch-chance"),
      name: isSummary ? "details" : element.name,
      type: isField ? element.type : "button",
      value: element.type === "checkbox" ? element.checked : element.value,
      focused: element === document.activeElement,
      selection: isField ? `${element.selectionStart} to ${element.selectionEnd}` : undefined,
    };
  }

  function readLine(line) {
    const words = all(line, ".clinch-words").flatMap(({ childNodes }) => [...childNodes]);
    return {
      fact: line.dataset.fact,
      // Names are bold, and can have numbers of their own.
      words: words.map((node) => (node.localName === "strong" ? "…" : node.textContent)).join(""),
      names: all(line, ".clinch-words strong").map((name) => name.textContent),
      dice: all(line, ".clinch-die").map((die) => Number(die.textContent)),
      sum: text(line, ".clinch-sum"),
      against: text(line, ".clinch-against"),
    };
  }

  function readPanel(panel, place) {
    const { path, fold } = panel.querySelector("[data-path], [data-fold]")?.dataset ?? {};
    return {
      place,
      message: messageOf(panel),
      path: fold ?? path ?? "",
      title: text(panel, ".clinch-heading > span"),
      badge: text(panel, ".clinch-heading > b"),
      priceList: text(panel, ".clinch-price-list"),
    };
  }

  function readAim(aim) {
    const [landing, struck] = [".clinch-landing", ".clinch-struck"].map((selector) => {
      const circle = aim.querySelector(selector);
      return circle && { x: circle.cx.baseVal.value, y: circle.cy.baseVal.value };
    });
    const { x, y } = aim.querySelector(".clinch-flight").getPointAtLength(0);
    const dots = all(aim, ".clinch-spot").map(({ cx, cy }) => ({ x: cx.baseVal.value, y: cy.baseVal.value }));
    const box = aim.getBoundingClientRect();
    const over = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return { from: { x, y }, landing, struck, dots, coveredBy: over?.closest(".clinch-window")?.id };
  }

  /** Each hold that the step would break has a row, with a hint if dragging would not keep that hold. */
  function readQuestion(root) {
    const rows = all(root, ".clinch-body > div:not(.clinch-grid)");
    const undraggable = rows.filter((row) => row.querySelector(".clinch-hint")).length;
    return { text: rows.map((row) => row.textContent).join(" "), losses: rows.length, undraggable };
  }

  // The map stands in for a canvas, whose hidden tokens are no part of the page.
  const markup = secrets.length
    ? all(document, "#chat, #ui-left, #hud, #notifications, body > .application").map(
        (each) => each.outerHTML,
      )
    : [];
  ui.notifications.clear();
  return JSON.stringify({
    busy: Boolean(document.querySelector("[aria-busy=true]:is(form, [aria-disabled=true])")),
    places: roots.map(({ place }) => place),
    controls: roots.flatMap(({ place, root }) =>
      all(
        root,
        place === "card"
          ? ".clinch:not(.clinch-welcome) :is(button, input, select)"
          : "button, input, select, summary",
      ).map((each) => readControl(each, place)),
    ),
    panels: roots.flatMap(({ place, root }) =>
      all(root, ".clinch-panel").map((each) => readPanel(each, place)),
    ),
    cards: Object.fromEntries(
      all(document, "#chat .clinch-card").map((card) => [
        messageOf(card),
        all(card, ".clinch-action").map((action) => all(action, ".clinch-line").map(readLine)),
      ]),
    ),
    standings: all(document, "#chat .clinch-standing").map((standing) => ({
      message: messageOf(standing),
      name: text(standing, ".clinch-heading > span"),
      badge: text(standing, ".clinch-heading > b"),
      lines: all(standing, "p").map((line) => line.textContent),
    })),
    holdRows: all(document, "#clinch-fights .clinch-hold").map((row) => ({
      key: rowOf(row),
      tier: text(row, "small"),
      cp: text(row, ":scope > b"),
    })),
    badges: all(document, "#clinch-fights .clinch-faces[data-token]").map((heading) => ({
      creature: heading.dataset.token,
      badge: text(heading, "b"),
    })),
    tracker: all(document, "#combat .combatant").map((row) => ({
      combatant: row.dataset.combatantId,
      badges: all(row, ".clinch-badges > span").map((badge) => badge.textContent.trim()),
    })),
    aim: all(document, places.aim).map(readAim)[0],
    question: all(document, places.step).map(readQuestion)[0],
    startError: text(document, "#clinch-start .clinch-error"),
    rollMode: all(document, "#chat-controls [data-mode]").findIndex((mode) => mode.ariaPressed === "true"),
    selected: canvas.tokens.controlled.map((token) => token.document.uuid),
    targeted: [...game.user.targets].map((token) => token.document.uuid),
    warnings: practice.notifications.splice(0).flatMap(({ type, text }) => (type === "info" ? [] : text)),
    secrets: secrets.flatMap((secret) => {
      const html = markup.find((each) => each.includes(secret));
      const at = html?.indexOf(secret);
      return html ? { secret, context: html.slice(Math.max(0, at - 80), at + 40) } : [];
    }),
  });
}

export const ROLL_MODES = ["public", "gm", "blind", "self"];

/** A button's value is its move and whom that is about, or else only a creature, to list or to free. */
function kindInStart(value, { token }) {
  if (value.startsWith("Scene.")) return token ? "listed" : "freeFriend";
  if (HOUSE_MOVE.test(value.split(" ")[0])) return "houseMove";
  return value.startsWith("breakFree ") ? "tearFree" : value.split(" ")[0];
}

function kindOf({ place, type, name, value, data, icon }) {
  if (data.focus?.startsWith("ruling ")) return "ruling";
  if (data.focus?.startsWith("backdrop ")) return "backdrop";
  if (type !== "button" || name) return name || "edit";
  if (place === "step") return `step${value[0].toUpperCase()}${value.slice(1)}`;
  if (place === "start") return kindInStart(value, data);
  if (place !== "card" && place !== "fights") return place;
  if (!data.path) return data.option ?? (data.fold ? "fold" : "pickFoe");
  if (["dear", "freeFriend", "houseMoves"].includes(data.move)) return data.move;
  if (data.role === "aim") return "stuntAimed";
  if (data.move?.startsWith("start ")) return "startingPoint";
  if (HOUSE_MOVE.test(data.move) && ["stunt", data.move].includes(icon)) return "houseMove";
  if (data.move?.startsWith("breakFree ")) return "tearFree";
  const [panel, move] = data.path.replace("/dear/", "/").split("/");
  // Both rule sets have a Throw, and only a hold's panel names two creatures.
  return move === "throw" && creaturesIn(panel).length < 2 ? "hurl" : (icon ?? move);
}

/** The creatures that a panel's or an offer's path names, in order. */
export function creaturesIn(path) {
  return path.match(TOKEN) ?? [];
}

/**
 * Each control gets a `kind`, such as the move that it belongs to, and a `key` that stays the same from one
 * drawing to the next, and from one card of a fight to the next.
 */
export async function readScreen(page, truth, secrets) {
  const screen = JSON.parse(await page.evaluate(readPage, secrets));
  for (const control of screen.controls) {
    const { place, message, row, drawer, data, name, value } = control;
    control.stunt = data.focus?.match(/^(?:stunt|ruling) (\w+)/)?.[1];
    // What is typed for a stunt or its ruling must outlast the heading above it.
    if (control.stunt || (drawer ?? data.path)?.endsWith("/stunt")) control.title = undefined;
    // A brawl's buttons may be on a round's card or a crowd's, and a sheet's roll is about no fight.
    const brawl = message && truth.brawl(data.path ?? drawer);
    control.fight = brawl?.id ?? truth.cards.get(message)?.subject ?? message;
    control.kind = kindOf(control);
    const own = data.focus ?? data.action ?? (name || value);
    control.key = [place, control.fight, control.title, row, drawer, own].join("|");
  }
  return screen;
}

export function find(screen, { key }) {
  return screen.controls.find((control) => control.key === key);
}

export function describe({ label, kind, title, place, data }) {
  return `“${label || kind}”${data.role ? ` (${data.role})` : ""} in ${title ? `${title}, ` : ""}${place}`;
}

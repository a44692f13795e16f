import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import * as use from "../support-ui/gestures.js";
import { openProbeTable, takeEvents } from "../support-ui/probe-table.js";

/** Alice's Hero and a Foe stand west of a wall with a secret door; a Lurker is behind it. */
async function buildRoom() {
  const alice = game.users.find((user) => user.name.toLowerCase() === "alice");
  const hero = await Actor.create({ name: "Hero", type: "character", ownership: { [alice.id]: 3 } });
  const foe = await Actor.create({ name: "Foe", type: game.system.id === "ose" ? "monster" : "npc" });
  const scene = await Scene.create({ name: "Room", width: 1000, height: 800, padding: 0 });
  await scene.createEmbeddedDocuments("Token", [
    { name: "Hero", actorId: hero.id, actorLink: true, x: 200, y: 300, sight: { enabled: true } },
    { name: "Foe", actorId: foe.id, x: 400, y: 500 },
    { name: "Lurker", actorId: foe.id, x: 800, y: 300 },
    { name: "Ghost", actorId: foe.id, x: 100, y: 600, hidden: true },
  ]);
  await scene.createEmbeddedDocuments("Wall", [{ c: [600, 0, 600, 800], door: 2 }]);
  await scene.activate();
}

describe.each([
  { core: 13, system: "ose", trackerHook: "tracker" },
  { core: 14, system: "dnd5e", trackerHook: "combatant" },
])("the table on v$core with $system", ({ core, system, trackerHook }) => {
  let table, gm, alice;

  beforeAll(async () => {
    table = await openProbeTable({ core, system, quirks: { trackerHook } });
    gm = await table.join("gm");
    alice = await table.join("alice");
    await gm.evaluate(buildRoom);
    await table.idle();
  });
  afterEach(() => expect(table.errors.splice(0)).toEqual([]));
  afterAll(() => table.close());

  const controlled = (page) => page.evaluate(() => canvas.tokens.controlled.map((token) => token.name));
  const targets = (page) => page.evaluate(() => [...game.user.targets].map((token) => token.name));
  const onMap = (page) => page.locator(".token:visible .token-label").allTextContents();
  const heroX = () => gm.evaluate(() => canvas.scene.tokens.getName("Hero")._source.x);

  test("a player sees no hidden token, secret door or what is behind it (types: common/constants, client/canvas/groups/visibility)", async () => {
    await expect.poll(() => onMap(alice)).toEqual(["Hero", "Foe"]);
    expect(await onMap(gm)).toHaveLength(4);
    expect(await alice.locator(".door-control, .wall.door").count()).toBe(0);
    expect(await alice.evaluate(() => canvas.visibility.testVisibility({ x: 700, y: 300 }))).toBe(false);
    await gm.getByRole("button", { name: "Open door" }).click();
    await expect.poll(() => onMap(alice)).toEqual(["Hero", "Foe", "Lurker"]);
    await gm.getByRole("button", { name: "Close door" }).click();
    await expect.poll(() => onMap(alice)).toEqual(["Hero", "Foe"]);
  });

  test("only owners control a token, and anyone targets one (types: client/canvas/placeables/token)", async () => {
    await use.select(alice, "Hero", "Foe");
    expect(await controlled(alice)).toEqual(["Hero"]);
    await use.select(gm, "Foe", "Lurker");
    expect(await controlled(gm)).toEqual(["Foe", "Lurker"]);
    await use.target(alice, "Hero", "Foe");
    expect(await targets(alice)).toEqual(["Hero", "Foe"]);
    await (await use.tokenOnMap(alice, "Foe")).dblclick({ button: "right" });
    expect(await targets(alice)).toEqual(["Hero"]);
  });

  test("a token moves by drag and by arrow key, unless preMoveToken vetoes (types: client/hooks)", async () => {
    await use.dragToken(alice, "Hero", { right: 2 });
    await expect.poll(heroX).toBe(400);
    await table.idle();
    await use.pressKey(alice, "ArrowLeft");
    await expect.poll(heroX).toBe(300);
    await table.idle();
    const hero = await use.tokenOnMap(alice, "Hero");
    const before = await hero.boundingBox();
    await alice.evaluate(() => Hooks.once("preMoveToken", () => false));
    await use.dragToken(alice, "Hero", { right: -2 });
    await table.idle();
    expect(await hero.boundingBox()).toEqual(before);
  });

  test("Ctrl+Z takes a move back (types: client/canvas/layers/base/placeables-layer)", async () => {
    const from = await heroX();
    await use.dragToken(alice, "Hero", { right: -1 });
    await expect.poll(heroX).toBe(from - 100);
    await table.idle();
    await alice.keyboard.press("Control+z");
    await expect.poll(heroX).toBe(from);
  });

  test("the wheel zooms over #board, and not over what a package has put in #hud (shemetz/ZoomPanOptions)", async () => {
    const zooms = await gm.evaluate(() => {
      const cover = canvas.hud.element.appendChild(document.createElement("div"));
      const seen = [cover, document.getElementById("board")].map((element) => {
        const before = canvas.stage.scale.x;
        element.dispatchEvent(new WheelEvent("wheel", { deltaY: 100, bubbles: true }));
        return canvas.stage.scale.x < before;
      });
      cover.remove();
      canvas.fit();
      return seen;
    });
    expect(zooms).toEqual([false, true]);
  });

  test("an effect's icon needs a status on v13 and showIcon on v14 (types: client/documents/active-effect)", async () => {
    await gm.evaluate(async () => {
      const img = "icons/svg/net.svg";
      await canvas.scene.tokens.getName("Foe").actor.createEmbeddedDocuments("ActiveEffect", [
        { name: "Plain", img },
        { name: "Status", img, statuses: ["held"] },
        { name: "Always", img, showIcon: 2 },
        { name: "Off", img, statuses: ["held"], showIcon: 2, disabled: true },
      ]);
    });
    await expect.poll(() => use.effectIcons(alice, "Foe")).toEqual([core === 13 ? "Status" : "Always"]);
    expect(await use.effectIcons(gm, "Lurker")).toEqual([]);
  });

  test("the HUD fires renderTokenHUD and toggles statuses (dnd5e: module/documents/active-effect.mjs)", async () => {
    const hud = await use.openHud(alice, "Hero");
    expect(await hud.locator(".col.left").textContent()).toBe("HUD of Hero");
    await hud.getByRole("button", { name: "Assign status effects" }).click();
    await hud.locator("[data-status-id=prone]").click();
    await expect.poll(() => use.effectIcons(gm, "Hero")).toHaveLength(1);
    await use.pressKey(alice, "Escape");
  });

  test("OSE's sheet has V1 header buttons and dnd5e's has V2 controls (types: client/hooks)", async () => {
    const sheet = await use.openSheet(alice, "Hero");
    await use.pressSheetControl(sheet, "Probe");
    expect(await takeEvents(alice)).toEqual([system === "ose" ? "V1 Hero" : "V2 Hero"]);
    expect(await use.axeViolations(sheet)).toEqual([]);
    await sheet.getByRole("button", { name: "Delete effect" }).click();
    await expect.poll(() => use.effectIcons(gm, "Hero")).toEqual([]);
    await use.pressKey(alice, "Escape");
  });

  if (system === "dnd5e")
    test("a V2 header control needs only its own onClick (foundryvtt#12114; kgar/foundry-vtt-tidy-5e-sheets#1455)", async () => {
      const sheet = await use.openSheet(alice, "Hero");
      await use.pressSheetControl(sheet, "Poke");
      expect(await takeEvents(alice)).toEqual(["onClick Hero"]);
      await sheet.locator("[data-action=close]").click();
    });

  test("a scene control's button calls onChange once (types: client/applications/ui/scene-controls)", async () => {
    await alice.locator("[data-tool=probe]").click();
    expect(await takeEvents(alice)).toEqual(["tool"]);
  });

  test("the tracker runs a combat and takes this version's menu entries (bularzik/mej-campaign-companion, docs/superpowers/notes/2026-09-22-entity-from-selection-spike.md)", async () => {
    await use.select(gm, "Foe", "Ghost", "Hero");
    await gm.getByRole("button", { name: "Add selected tokens" }).click();
    await gm.getByRole("button", { name: "Begin combat" }).click();
    await gm.getByRole("button", { name: "Next round" }).click();
    await expect.poll(() => alice.locator(".encounter-title").textContent()).toBe("Round 2");
    expect((await alice.locator(".combatant .name").allTextContents()).sort()).toEqual(["Foe", "Hero"]);
    await (await use.openTrackerMenu(alice, "Foe")).getByText("Probe").click();
    const hook = trackerHook === "tracker" ? "getCombatTrackerContextOptions" : "getCombatantContextOptions";
    expect(await takeEvents(alice)).toEqual([`${hook} Foe`]);
    expect(await use.axeViolations(gm.locator("html"))).toEqual([]);
  });

  test("a player has the menu of a combatant with no token (foundryvtt#12360; earthdawn-vtt/fvtt-earthdawn4e: module/applications/combat/combat-tracker.mjs)", async () => {
    await gm.evaluate(async () => {
      const row = { name: "Tokenless", actorId: game.actors.getName("Hero").id };
      await game.combat.createEmbeddedDocuments("Combatant", [row]);
    });
    await (await use.openTrackerMenu(alice, "Tokenless")).getByText("Probe").click();
    expect(await takeEvents(alice)).toEqual([expect.stringMatching(/ContextOptions Tokenless$/)]);
  });

  test("a double click on a combatant opens its sheet for an observer (foundryvtt#8209, #12036)", async () => {
    for (const name of ["Foe", "Tokenless"])
      await use.trackerRow(alice, name).locator("img").first().dblclick();
    const sheets = alice.locator(".application.sheet.actor");
    await use.pressSheetControl(sheets, "Probe");
    expect(await takeEvents(alice)).toEqual([system === "ose" ? "V1 Hero" : "V2 Hero"]);
    await sheets.locator("[data-action=close]").click();
  });

  test("a package can mark a token as hovered, and T then targets it (dnd5e: module/documents/chat-message.mjs)", async () => {
    await alice.mouse.move(0, 0);
    const heard = await alice.evaluate(() => {
      const heard = [];
      const named = (wanted) => canvas.tokens.placeables.find(({ name }) => name === wanted);
      document.activeElement.blur();
      canvas.tokens.setTargets([]);
      const hook = Hooks.on("hoverToken", (token, hovered) => heard.push(`${token.name} ${hovered}`));
      for (const name of ["Hero", "Foe"])
        named(name)._onHoverIn(new Event("pointerover"), { hoverOutOthers: true });
      Hooks.off("hoverToken", hook);
      return heard;
    });
    expect(heard).toEqual(["Hero true", "Hero false", "Foe true"]);
    expect(await alice.locator(".token.hovered .token-label").allTextContents()).toEqual(["Foe"]);
    await alice.keyboard.press("KeyT");
    expect(await alice.evaluate(() => [...game.user.targets].map(({ name }) => name))).toEqual(["Foe"]);
    await alice.evaluate(() => canvas.tokens.hover._onHoverOut(new Event("pointerout")));
    expect(await alice.locator(".token.hovered").count()).toBe(0);
  });

  test.each([
    ["<form><button id=focused>A</button></form>", true],
    ["<form><button id=focused data-keyboard-focus=false>A</button></form>", false],
    ["<input id=focused type=checkbox>", true],
    ["<button id=focused>A</button>", false],
    ["<button id=focused data-keyboard-focus=true>A</button>", true],
  ])(
    "%s keeps Tab, Space and Escape from core: %s (types: client/helpers/interaction/keyboard-manager; foundryvtt issue 8654)",
    async (html, keeps) => {
      for (const key of ["Tab", "Space", "Escape"]) {
        await gm.evaluate((html) => {
          document.body.insertAdjacentHTML("beforeend", `<div id="sample" class="application">${html}</div>`);
          document.getElementById("sample").addEventListener("submit", (event) => event.preventDefault());
          document.getElementById("focused").focus();
          window.addEventListener("keydown", (event) => (globalThis.taken = event.defaultPrevented), {
            once: true,
          });
        }, html);
        await gm.keyboard.press(key);
        await gm.locator("#sample").evaluate((element) => element.remove());
        expect([key, await gm.evaluate(() => globalThis.taken)]).toEqual([key, !keeps]);
      }
    },
  );

  test("a token has a placeable only on the viewed scene, and none under core.noCanvas (types: client/documents/abstract/canvas-document)", async () => {
    const state = () =>
      gm.evaluate(() => [canvas.ready, Boolean(game.scenes.getName("Room").tokens.getName("Hero").object)]);
    expect(await state()).toEqual([true, true]);
    await gm.evaluate(async () => void (await Scene.create({ name: "Hexes", grid: { type: 2 } })));
    await gm.getByRole("button", { name: "Hexes" }).click();
    await expect.poll(state).toEqual([true, false]);
    await gm.evaluate(() => game.settings.set("core", "noCanvas", true));
    await table.reload(gm);
    expect(await state()).toEqual([false, false]);
  });
});

/** A world with no scene, whose creatures are the sample tavern's actors. */
import { CAST } from "../../../practice/client/sample/cast.js";
import { openTrackerMenu, trackerRow } from "../../support-ui/gestures.js";

/** Creates these actors, makes each player's her character, and gives their UUIDs by name. */
export function createActors(gm, ...names) {
  return gm.evaluate(
    async (cast) => {
      const uuids = {};
      for (const { art, player, squares: _squares, ...spec } of cast) {
        const data = globalThis.practice.system.creature({
          ...spec,
          img: `practice/client/sample/art/${art}.svg`,
        });
        const user = game.users.find(({ name }) => name.toLowerCase() === player);
        const actor = await Actor.create({
          ...data,
          ownership: { default: 0, ...(user && { [user.id]: 3 }) },
        });
        await user?.update({ character: actor.id });
        uuids[actor.name] = actor.uuid;
      }
      return uuids;
    },
    CAST.filter(({ name }) => names.includes(name)),
  );
}

/** Makes a combat of tokenless combatants. A row is an actor's name, or combatant data with that name as `actor`. */
export function createCombat(gm, ...rows) {
  return gm.evaluate(
    async (rows) => {
      const combat = await Combat.implementation.create({ scene: null, active: true });
      const data = rows.map(({ actor, ...row }, index) => ({
        actorId: game.actors.getName(actor).id,
        initiative: 20 - index,
        ...row,
      }));
      await combat.createEmbeddedDocuments("Combatant", data);
    },
    rows.map((row) => (typeof row === "string" ? { actor: row } : row)),
  );
}

/** Two clicks: the row's menu, and Clinch's entry in it. */
export async function startFromTracker(page, name) {
  await (await openTrackerMenu(page, name)).getByText("Grapple or brawl").click();
  return page.locator("#clinch-start");
}

export async function openSheetFromTracker(page, name) {
  await trackerRow(page, name).locator(".token-image").dblclick();
  const sheet = page.locator(".application.sheet.actor").last();
  await sheet.waitFor();
  return sheet;
}

/** The names in a window's list of creatures. */
export function listed(window) {
  return window.locator(".clinch-candidates [data-token] span").allTextContents();
}

/** A button in a creature's row of the list: Grapple or Brawl, or by default the creature's own. */
export function inRow(window, name, label) {
  const row = window.getByRole("group", { name, exact: true });
  return label ? row.getByRole("button", { name: label, exact: true }) : row.locator("[data-token]");
}

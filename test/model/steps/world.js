/** The steps that change the door, the settings or the chat log, or that switch Clinch off. */
import { SQUARE } from "../cast.js";
import { resolve } from "../resolve.js";
import { tokensOf } from "./creatures.js";

/** What can be done to the world while Clinch is off, as the server's own writes. */
const WHILE_OFF = {
  walk: ({ view }, { who, dx, dy }) =>
    tokensOf({ view }, who).map(({ place, source }) => ({
      documentName: "Token",
      parentUuid: `Scene.${view.scenes[place.scene]}`,
      updates: [{ _id: source._id, x: source.x + dx * SQUARE, y: source.y + dy * SQUARE }],
    })),
  door: (run, { shut }) => [doorWrite(run, shut)],
  round: ({ view }, { combat, by }) =>
    view.combats
      .filter(({ name }) => name === combat)
      .map(({ id, round }) => ({
        documentName: "Combat",
        updates: [{ _id: id, round: round + by, turn: 0 }],
      })),
};

function doorWrite({ sitting }, shut) {
  const ring = sitting.table.stored.scenes.find(({ name }) => name === "Ring");
  const updates = [{ _id: ring.walls.find(({ door }) => door)._id, ds: shut ? 0 : 1 }];
  return { documentName: "Wall", parentUuid: `Scene.${ring._id}`, updates };
}

const storeSetting = ({ sitting }, key, value) =>
  sitting.tabs.gm.evaluate(
    async ([key, value]) => void (await game.settings.set("clinch", key, value)),
    [key, value],
  );

export const WORLD_STEPS = {
  door: (run, { shut }) =>
    run.sitting.tabs.gm.evaluate(
      async ({ parentUuid, updates }) =>
        void (await fromUuidSync(parentUuid).updateEmbeddedDocuments("Wall", updates)),
      doorWrite(run, shut),
    ),

  setting: (run, { key, value }) => storeSetting(run, key, value),

  /** Saves the whole list of house moves, as the editor does. */
  listMoves: (run, { moves }) => storeSetting(run, "houseMoves", { v: 1, moves: resolve(run.view, moves) }),

  /** Switches one extra on or off, or with a `preset`, all of them. */
  switchExtras: ({ sitting }, step) =>
    sitting.tabs.gm.evaluate(async ({ preset, extra, on }) => {
      if (preset) await game.modules.get("clinch").api.gm.usePreset(preset);
      else await game.settings.set("clinch", extra, on);
    }, step),

  /** `age` counts back from the newest card. */
  async deleteCard({ sitting, view }, { age }) {
    const card = view.cards.at(-1 - age);
    if (card)
      await sitting.tabs.gm.evaluate(async (id) => void (await game.messages.get(id).delete()), card.id);
  },

  /** Everyone leaves, the world changes with no module there to hear it, and everyone comes back. */
  async switchOff(run, { meanwhile }) {
    await run.sitting.leave();
    for (const write of meanwhile.flatMap((step) => WHILE_OFF[step.do](run, step)))
      run.sitting.table.writeAsGm({ action: "update", ...write });
    await run.sitting.join();
  },
};

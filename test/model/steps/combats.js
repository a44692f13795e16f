/** The steps in the combat tracker. */
import { actorsOf, creaturesOf, tokensOf } from "./creatures.js";

function inCombat({ sitting, view }, name, work, argument) {
  const combat = view.combats.find((each) => each.name === name);
  const call = `seedDice(1), (${work})(game.combats.get("${combat?.id}"), ${JSON.stringify(argument)})`;
  return combat && sitting.tabs.gm.evaluate(`Promise.resolve((${call})).then(() => {})`);
}

export const COMBAT_STEPS = {
  /** The combat is on the scene of its first token, or on no scene. */
  async beginCombat(run, { combat, who }) {
    const where = tokensOf(run, who)[0]?.place.scene;
    const members = creaturesOf(run, who).filter(({ place }) => !place || place.scene === where);
    if (!members.length || run.view.combats.some(({ name }) => name === combat)) return;
    const scene = run.view.scenes[where] ?? null;
    const combatants = members.map(({ uuid, source }, index) => ({
      ...(source
        ? { tokenId: source._id, actorId: source.actorId, sceneId: scene }
        : { actorId: uuid.split(".")[1] }),
      initiative: 20 - index,
    }));
    await run.sitting.tabs.gm.evaluate(
      async (data) => {
        globalThis.seedDice(1);
        const combat = await Combat.create(data);
        await combat.activate();
        await combat.startCombat();
      },
      { scene, combatants, flags: { world: { name: combat } } },
    );
  },

  /** One round on or back is the tracker's button, and more is an edit of its number. */
  round: (run, { combat, by }) =>
    inCombat(
      run,
      combat,
      (combat, by) => {
        if (combat.round + by < 1) return undefined;
        if (Math.abs(by) > 1) return combat.update({ round: combat.round + by, turn: 0 });
        return by > 0 ? combat.nextRound() : combat.previousRound();
      },
      by,
    ),
  turn: (run, { combat }) => inCombat(run, combat, (combat) => combat.nextTurn()),
  activate: (run, { combat }) => inCombat(run, combat, (combat) => combat.activate()),
  endCombat: (run, { combat }) => inCombat(run, combat, (combat) => combat.delete()),
  reroll: (run, { combat }) =>
    inCombat(run, combat, (combat) =>
      combat.updateEmbeddedDocuments(
        "Combatant",
        combat.turns.map(({ id }, index) => ({ _id: id, initiative: index + 1 })),
      ),
    ),

  async deleteCombatant(run, { combat, who }) {
    const remove = (combat, uuid) => combat.combatants.find(({ actor }) => actor?.uuid === uuid)?.delete();
    for (const { uuid } of actorsOf(run, who)) await inCombat(run, combat, remove, uuid);
  },
};

/** One table for a file's tests, emptied before each, with actors and no scene. */
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { drain } from "../../referee/world.js";
import { api, FIGHTER, OGRE, THIEF } from "../../support/fight.js";
import { PYTHON } from "../../support/grabbers.js";
import { openTable } from "../../support/table.js";
import { enlist } from "../../support/unplaced.js";

/** The returned object has the `table`, the tabs `gm` and `alice`, each actor's UUID, and ways to look at them. */
export function tableWithoutMap(options) {
  const at = {
    /** Waits for the upkeep that a change sets off. */
    async settle() {
      await at.table.idle();
      await drain(at.gm);
      await at.table.idle();
    },
    async status(creature) {
      await at.settle();
      return api(at.alice).status(creature);
    },
    /** The cards that players are sent, as one text. */
    publicText() {
      const open = at.table.stored.messages.filter(
        ({ flags }) => flags.clinch?.card && !flags.clinch.card.gmOnly,
      );
      return open.map(({ content }) => content.replace(/<[^>]+>/g, "")).join("\n");
    },
    /** The names of the effects that the server stores on a world actor. */
    effectsOn(uuid) {
      return at.stored(uuid).effects.map(({ name }) => name);
    },
    stored: (uuid) => at.table.stored.actors.find(({ _id }) => uuid === `Actor.${_id}`),
  };
  beforeAll(async () => {
    at.table = await openTable({ system: "ose", ...options, screen: false });
    at.gm = await at.table.join("gm");
    at.alice = await at.table.join("alice");
  });
  beforeEach(async () => {
    await at.table.reset();
    Object.assign(at, await enlist(at.gm, { fighter: FIGHTER, thief: THIEF, ogre: OGRE, python: PYTHON }));
  });
  afterEach(() => expect(at.table.errors.splice(0)).toEqual([]));
  afterAll(() => at.table.close());
  return at;
}

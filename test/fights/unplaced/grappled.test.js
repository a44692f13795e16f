import { expect, test } from "vitest";
import { api, done } from "../../support/fight.js";
import { send, track } from "../../support/unplaced.js";
import { tableWithoutMap } from "./table.js";

const at = tableWithoutMap({ system: "dnd5e" });

test("the system's Grappled status on an actor is offered as a hold by anyone in its combat", async () => {
  const { gm, table, fighter, ogre, python } = at;
  await track(gm, [fighter, ogre, python]);
  await send(gm, fighter, "toggleStatusEffect", "grappled");
  await at.settle();
  const cards = table.stored.messages.flatMap(({ flags }) => flags.clinch?.card ?? []);
  expect(cards.map(({ sides }) => sides)).toEqual([[[python, ogre], [fighter]]]);
  await done(api(gm).gm.seize(python, fighter));
  await done(api(gm).letGo(python, fighter));
  expect(at.effectsOn(fighter)).toEqual([]);
});

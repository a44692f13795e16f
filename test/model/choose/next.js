/** Chooses steps that suit the world as it is, so that a short sequence still gets deep into a fight. */
import { HERO } from "../cast.js";
import { undoable } from "../resolve.js";
import { asking, mover } from "./asking.js";
import {
  aCombat,
  giveToken,
  hasCombat,
  ifTokenless,
  journey,
  rounds,
  rowsWithoutToken,
  someActor,
  someone,
  switchExtras,
  tokenless,
  walking,
} from "./events.js";
import { dropLifted, lifted, switchDragTier } from "./moving.js";
import { beginCombat, COMBATS, switchBackdrop } from "./openings.js";
import {
  attempt,
  captives,
  closeSave,
  counters,
  novelty,
  request,
  savers,
  struggle,
  switchCounter,
} from "./requests.js";
import { allowStunt, answerStunt, askStunt, editHouseMoves, playHouseMove } from "./stunts.js";

const interrupted = ({ chance }, step) => ({ ...step, do: "interrupt", write: chance.between(0, 1) });

/** Each has a weight, or a function that gives one, and the function that makes the step. */
const CHOICES = [
  [36, request],
  [3, attempt],
  [(run) => (captives(run).length ? 20 : 0), struggle],
  [(run) => (counters(run).length ? 25 : 0), switchCounter],
  [(run) => (savers(run).length ? 15 : 0), closeSave],
  [3, askStunt],
  [({ view }) => (view.stunts.length ? 22 : 0), answerStunt],
  [({ view }) => (view.houseMoves.length ? 14 : 0), playHouseMove],
  [({ view }) => (view.houseMoves.length ? 2 : 0.5), editHouseMoves],
  [(run) => (lifted(run).length ? 35 : 0), dropLifted],
  [({ view }) => (view.settings.dragTier === "any" ? 8 : 0.5), switchDragTier],
  [2, (run) => ({ do: "setHp", who: someone(run), hp: run.chance.pick([0, 2, 24]) })],
  [(run) => (run.undoStack.length ? 12 : 0), () => ({ do: "undoStep" })],
  [
    (run) => (undoable(run.view).length ? 5 : 0),
    ({ chance }) => {
      const args = chance.maybe(0.4) ? {} : { actionId: `action:${chance.between(0, 3)}` };
      return { do: "ask", move: "undo", args };
    },
  ],
  [(run) => (run.tally.recover ? 0.7 : 5), async (run) => interrupted(run, await request(run))],
  [({ view }) => (view.stunts.length ? 3 : 0), (run) => interrupted(run, allowStunt(run))],
  [
    (run) => (run.tally.resetData ? 0.3 : 2),
    (run) => ({ do: "damageProfile", who: run.chance.pick([HERO, "Thug"]) }),
  ],
  [(run) => (run.tally.resetScene ? 0.3 : 2), () => ({ do: "damageScene" })],
  [(run) => (run.view.combats.length ? 0 : 3), (run) => asking(run, "nextRound", { scene: "scene:Ring" })],

  [7, (run) => walking(run, "walk")],
  [2, (run) => walking(run, "fly", { up: run.chance.pick([5, 10, 30]) })],
  [3, (run) => ({ do: "teleport", ...journey(run, 0.4), apart: run.chance.pick([0, 300]) })],
  [
    (run) => (run.walkedFrom.size ? 6 : 0),
    (run) => {
      const who = run.chance.pick([...run.walkedFrom.keys()]);
      return { do: "walkBack", who, ...mover(run, who) };
    },
  ],
  [(run) => (run.view.backdrops.length ? 12 : 3), switchBackdrop],
  [3, ({ view }) => ({ do: "door", shut: !view.doorShut })],
  [2, (run) => ({ do: "changeScene", who: journey(run, 0.6).who })],
  [
    (run) => (run.view.present.some(({ place }) => place?.level) ? 2 : 0),
    (run) => ({ do: "changeLevel", who: journey(run, 0.5).who }),
  ],
  [(run) => (run.view.present.length > 4 ? 1.5 : 0), (run) => ({ do: "deleteToken", who: someone(run) })],
  [
    (run) => (run.deleted.size ? 15 : 0),
    (run) => ({ do: "restoreToken", who: run.chance.pick([...run.deleted.keys()]) }),
  ],
  [ifTokenless(12), giveToken],
  [
    (run) => (tokenless(run).length && run.view.present.length > 4 ? 4 : 0),
    (run) => ({ do: "deleteActor", who: someActor(run) }),
  ],
  [
    (run) => (rowsWithoutToken(run).length ? 10 : 0),
    (run) => ({ do: "deleteCombatant", ...run.chance.pick(rowsWithoutToken(run)) }),
  ],
  [(run) => (run.view.grips ? 3 : 8), switchExtras],
  [0.5, (run) => ({ do: "hide", who: someone(run) })],
  [
    (run) => (run.view.cards.length ? 2 : 0),
    ({ chance }) => ({ do: "deleteCard", age: chance.pick([0, 0, 1, 2]) }),
  ],

  [
    (run) => (run.view.combats.length < COMBATS.length ? 2 : 0),
    (run) =>
      beginCombat(
        run,
        COMBATS.find((name) => !run.view.combats.some((combat) => combat.name === name)),
      ),
  ],
  [hasCombat(16), rounds],
  [hasCombat(5), (run) => ({ do: "turn", combat: aCombat(run) })],
  [
    (run) => (run.view.combats.some(({ round }) => round > 1) ? 10 : 0),
    (run) => ({ do: "round", combat: aCombat(run), by: run.chance.pick([-1, -1, -1, -2]) }),
  ],
  [(run) => (run.view.combats.length > 1 ? 8 : 0), (run) => ({ do: "activate", combat: aCombat(run) })],
  [hasCombat(2), (run) => ({ do: "reroll", combat: aCombat(run) })],
  [hasCombat(1.5), (run) => ({ do: "endCombat", combat: aCombat(run) })],
];

export async function nextStep(run) {
  const weigh = ([weight]) => (typeof weight === "function" ? weight(run) : weight);
  return (await novelty(run)) || run.chance.pick(CHOICES, weigh)[1](run);
}

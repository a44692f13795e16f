/** An open save ends in one result, when someone closes it or its time runs out, and no sooner. */

const ROLLS_IT = ["nextRound", "endFights", "clearFights"];

const roundOf = ({ combats }, id) => combats.find((combat) => combat.id === id)?.round ?? 0;

export const saves = () =>
  function* ({ before, after, step, facts, accepted, goesBack, wasDisturbed, run }) {
    if (goesBack || wasDisturbed) return;
    for (const { name, marks, place } of before.present.filter(({ marks }) => marks.saving)) {
      const now = after.creatures[name];
      const told = facts.filter(({ who }) => run.observer.nameOf(who?.target) === name).map(({ key }) => key);
      const results = told.filter((key) => key === "saved" || key === "dying").length;
      const hasLeft = !now.uuid || (step.do === "deleteCombatant" && step.who === name && !now.marks.saving);
      const isDropped = hasLeft || now.marks.dead || ["clearAll", "resetData"].includes(accepted);
      if (!isDropped && results !== Number(!now.marks.saving))
        yield ["a save has one result", `The save of ${name} has ${results}.`];

      const { combat, round } = marks.saving.clock ?? {};
      const [from, to] = [before, after].map((view) => roundOf(view, combat));
      const isRoundOver = to > from && to > round;
      const isEnded =
        accepted === "endFights" && [undefined, `scene:${place?.scene}`].includes(step.args.scene);
      if (now.uuid && now.marks.saving && (isRoundOver || isEnded))
        yield ["an open save is rolled in time", `The save of ${name} is still open.`];
      if (told.includes("saveOverdue") && to > 0 && to <= round && !ROLLS_IT.includes(accepted))
        yield ["an open save waits for its round", `The save of ${name} was rolled in round ${to}.`];
    }
  };

/** An extra that is off does nothing by itself, and switching one ends nothing that is running. */

const bondsIn = ({ holds, present, stunts, houseMoves }) =>
  JSON.stringify([
    holds.map(({ holder, target, cp, kind }) => [holder, target, cp, kind]),
    present.map(({ hp, place, marks }) => [hp, place, marks.restraints, marks.gagged, marks.lifted]),
    stunts,
    houseMoves,
  ]);

export const extras = () =>
  function* ({ step, before, after, facts, accepted }) {
    if (step.do === "switchExtras" && bondsIn(before) !== bondsIn(after))
      yield ["a switch ends nothing", `${bondsIn(before)} became ${bondsIn(after)}.`];
    if (step.preset && after.settings.stunts !== (step.preset === "extras"))
      yield ["a preset sets its switches", "The switch for stunts is as it was."];
    if (step.preset === "published" && after.settings.shovePushes)
      yield ["a preset sets its switches", "Shove still pushes."];
    const unasked = [
      "squeezes",
      "drains",
      "digests",
      "clings",
      ...(accepted === "playFor" ? ["swallow"] : []),
    ];
    for (const { key } of after.grips ? [] : facts)
      if (unasked.includes(key)) yield ["grips that are off do nothing", `A card told of "${key}".`];
  };

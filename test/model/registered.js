/** The moves that another module has added with `registerMove`: one as data, and one whose code calls each effect. */
export const REGISTERED = {
  slam: { cost: 3, effects: { damage: "1d4", prone: true, push: 10 } },
  haul: { cost: 5, effects: { nonlethal: 2, frees: true, push: 5, ejects: true }, byCode: true },
};

/** Runs in a tab. `play` is always given, since an older module insists on it. */
export function registerMoves(api, registered) {
  for (const [id, { cost, effects, byCode }] of Object.entries(registered))
    api.registerMove({
      id,
      label: id,
      cost,
      effects: byCode ? undefined : effects,
      play(move) {
        for (const [effect, value] of Object.entries(byCode ? effects : {})) move[effect]?.(value);
      },
    });
}

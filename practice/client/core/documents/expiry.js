const SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86400, months: 2592000, years: 31536000 };

function hasRunOut({ duration: { value, units }, start }, combat) {
  if (value === null) return true;
  if (units in SECONDS) return game.time.worldTime - (start?.time ?? 0) >= value * SECONDS[units];
  const rounds = combat.round - (start?.round ?? 1);
  if (units === "rounds") return rounds >= value;
  return rounds * combat.turns.length + (combat.turn ?? 0) - (start?.turn ?? 0) >= value;
}

function eventsFor(combatant, { previous, current }) {
  const events = [];
  if (previous.round === 0) events.push("combatStart");
  if (current.round > previous.round) events.push("roundEnd", "roundStart");
  if (previous.combatantId === combatant.id) events.push("turnEnd");
  if (current.combatantId === combatant.id) events.push("turnStart");
  return events;
}

/** v14 ends an effect when both its duration and its expiry event have been reached. */
export async function expireEffects(combat) {
  const action = CONFIG.ActiveEffect.expiryAction;
  const due = combat.turns.flatMap((combatant) => {
    const events = eventsFor(combatant, combat);
    const isDue = (effect) =>
      effect.isTemporary && (!effect.duration.expiry || events.includes(effect.duration.expiry));
    return (
      combatant.actor?.effects.filter(
        (effect) => effect.active && isDue(effect) && hasRunOut(effect, combat),
      ) ?? []
    );
  });
  for (const effect of new Set(due)) {
    if (action === "update") await effect.update({ "duration.expired": true });
    else if (action === "delete") await effect.delete();
  }
}

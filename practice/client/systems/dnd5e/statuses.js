/** After module/config.mjs and `_configureStatusEffects` in dnd5e.mjs. */

const IDS =
  `dead burrowing concentrating coverHalf coverThreeQuarters coverTotal dodging ethereal flying hiding
  hovering marked sleeping stable bleeding blinded burning charmed cursed dehydration deafened diseased
  exhaustion falling frightened grappled incapacitated invisible malnutrition paralyzed petrified poisoned
  prone restrained silenced stunned suffocation surprised transformed unconscious`.split(/\s+/);

const ICONS = {
  dead: "skull",
  grappled: "net",
  paralyzed: "paralysis",
  prone: "falling",
  restrained: "padlock",
  stunned: "daze",
  suffocation: "silenced",
  unconscious: "unconscious",
};

/** `statuses` come on the same effect; each of the `riders` becomes an effect of its own. */
const EXTRAS = {
  paralyzed: { statuses: ["incapacitated"] },
  petrified: { statuses: ["incapacitated"] },
  sleeping: { statuses: ["incapacitated", "unconscious"] },
  stunned: { statuses: ["incapacitated"] },
  unconscious: { statuses: ["incapacitated"], riders: ["prone"] },
};

/** Each status has one fixed effect id, whoever applies it. */
export function staticId(status) {
  return `dnd5e${status}`.padEnd(16, "0").slice(0, 16);
}

export function statusEffects() {
  return IDS.map((id) => ({
    id,
    _id: staticId(id),
    name: id[0].toUpperCase() + id.slice(1).replace(/[A-Z]/g, " $&"),
    img: `icons/svg/${ICONS[id] ?? "hazard"}.svg`,
    ...EXTRAS[id],
  }));
}

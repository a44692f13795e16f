/** A bonus formula as a number; one with dice in it counts for nothing. After module/utils.mjs. */
export function simplifyBonus(bonus, data) {
  if (!bonus) return 0;
  if (Number.isFinite(Number(bonus))) return Number(bonus);
  const roll = new Roll(bonus, data);
  return roll.isDeterministic ? roll.evaluateSync().total : 0;
}

/** How an additive change joins a formula. After module/data/fields/formula-field.mjs. */
export function joinFormula(current, addition) {
  const term = String(addition).trim();
  if (!current) return term;
  return `${current} ${term.startsWith("-") ? "-" : "+"} ${term.replace(/^[+-]\s*/, "")}`;
}

/** One part of an item's or an activity's damage. After module/data/shared/damage-field.mjs. */
export class DamagePart {
  constructor({ number = null, denomination = null, bonus = "", types = [], custom } = {}) {
    Object.assign(this, { number, denomination, bonus, types: new Set(types) });
    this.custom = { enabled: false, formula: "", ...custom };
  }

  get formula() {
    if (this.custom.enabled) return this.custom.formula ?? "";
    const dice = this.number && this.denomination ? `${this.number}d${this.denomination}` : "";
    return [dice, this.bonus].filter(Boolean).join(" + ");
  }
}

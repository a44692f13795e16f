/** An ability table is a list of `[lowest score, modifier]` rows, in rising order. */
export const CLASSIC_MODIFIERS = [
  [3, -3],
  [4, -2],
  [6, -1],
  [9, 0],
  [13, 1],
  [16, 2],
  [18, 3],
];

export function modifierFor(table, score) {
  return (table.findLast(([lowest]) => score >= lowest) ?? table[0])[1];
}

export function scoreFor(table, modifier) {
  const row = table.find(([, each]) => each === modifier);
  if (!row) throw new RangeError(`No score in ${game.system.id} gives a modifier of ${modifier}.`);
  return row[0];
}

export function clamp(value, min, max) {
  return Math.min(max, Math.max(value, min));
}

export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

export function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}

/** What a formula adds to its dice. */
export function flatPart(formula, data = {}) {
  const resolved = Roll.replaceFormulaData(String(formula ?? ""), data, { missing: "0" });
  const flat = resolved.replace(/\[[^\]]*\]/g, "").replace(/\d*d\d+[a-z]*\d*/gi, "0");
  if (!flat.trim()) return 0;
  return new Roll(`0 + ${flat.trim().replace(/^\+/, "")}`).evaluateSync().total;
}

import { quirks } from "../version.js";

const MOST_DICE = 999;

export class RollTerm {
  static STORED = [];
  _evaluated = false;

  constructor({ options = {} } = {}) {
    this.options = options;
  }

  static fromData(data) {
    const term = new foundry.dice.terms[data.class](data);
    term._evaluated = data.evaluated ?? true;
    return term;
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  get isDeterministic() {
    return true;
  }

  get dice() {
    return [];
  }

  evaluate(options = {}) {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluate(options);
    this._evaluated = true;
    return this;
  }

  _evaluate() {}

  toJSON() {
    const stored = this.constructor.STORED.map((key) => [key, structuredClone(this[key])]);
    return {
      class: this.constructor.name,
      options: this.options,
      evaluated: this._evaluated,
      ...Object.fromEntries(stored),
    };
  }
}

export class NumericTerm extends RollTerm {
  static STORED = ["number"];

  constructor(data) {
    super(data);
    this.number = Number(data.number);
  }

  get expression() {
    return String(this.number);
  }

  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static STORED = ["operator"];

  constructor(data) {
    super(data);
    this.operator = data.operator;
    this._evaluated = !quirks().operatorsUnevaluated;
  }

  get expression() {
    return ` ${this.operator} `;
  }

  get total() {
    return this.expression;
  }
}

/** A word that the parser accepts and nothing can evaluate. */
export class StringTerm extends RollTerm {
  static STORED = ["term"];

  constructor(data) {
    super(data);
    this.term = data.term;
  }

  get expression() {
    return this.term;
  }

  _evaluate() {
    throw new Error(`Unresolved StringTerm ${this.term} requested for evaluation`);
  }
}

export class DiceTerm extends RollTerm {
  static STORED = ["number", "faces", "modifiers", "results"];

  constructor({ number = 1, faces = 6, modifiers = [], results = [], options } = {}) {
    super({ options });
    Object.assign(this, { number, faces, modifiers, results, _evaluated: results.length > 0 });
  }

  get expression() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }

  get isDeterministic() {
    return false;
  }

  get dice() {
    return [this];
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  /** A low number from the generator is a high face. */
  mapRandomFace(uniform) {
    return Math.ceil((1 - uniform) * this.faces);
  }

  randomFace() {
    return this.mapRandomFace(CONFIG.Dice.randomUniform());
  }

  _evaluate({ minimize, maximize }) {
    if (this.number > MOST_DICE)
      throw new Error(`You may not evaluate a DiceTerm with more than ${MOST_DICE} requested results`);
    while (this.results.length < this.number) {
      const result = minimize ? Math.min(1, this.faces) : maximize ? this.faces : this.randomFace();
      this.results.push({ result, active: true });
    }
    for (const modifier of this.modifiers) this.#modify(modifier);
  }

  #modify(modifier) {
    const [, name, digits] = /^(k[hl]?|d[hl]?|min|max)(\d*)$/i.exec(modifier) ?? [];
    if (!name) throw new Error(`The practice table does not imitate the dice modifier "${modifier}".`);
    const count = digits ? Number(digits) : 1;
    const rising = this.results.filter(({ active }) => active).sort((a, b) => a.result - b.result);
    const kind = name.toLowerCase();
    if (kind === "min" || kind === "max") {
      for (const entry of rising) entry.result = Math[kind === "min" ? "max" : "min"](entry.result, count);
      return;
    }
    const worstFirst = kind === "kl" || kind === "dh" ? rising.reverse() : rising;
    const dropped = kind.startsWith("k") ? Math.max(0, rising.length - count) : count;
    for (const entry of worstFirst.slice(0, dropped))
      Object.assign(entry, { active: false, discarded: true });
  }
}

export class Die extends DiceTerm {}

const asRoll = (roll) => (roll instanceof Roll ? roll : Roll.fromData(roll));

export class ParentheticalTerm extends RollTerm {
  constructor({ term, roll, options }) {
    super({ options });
    this.term = term;
    this.roll = roll ? asRoll(roll) : new Roll(term);
  }

  get expression() {
    return `(${this.term})`;
  }

  get isDeterministic() {
    return this.roll.isDeterministic;
  }

  get dice() {
    return this.roll.dice;
  }

  get total() {
    return this.roll.total;
  }

  _evaluate(options) {
    this.roll._evaluateTerms(options);
  }

  toJSON() {
    return { ...super.toJSON(), term: this.term, roll: this.roll.toJSON() };
  }
}

export class FunctionTerm extends RollTerm {
  constructor({ fn, terms, rolls, options }) {
    super({ options });
    Object.assign(this, { fn, terms, rolls: rolls?.map(asRoll) ?? terms.map((term) => new Roll(term)) });
  }

  get expression() {
    return `${this.fn}(${this.terms.join(",")})`;
  }

  get isDeterministic() {
    return this.rolls.every((roll) => roll.isDeterministic);
  }

  get dice() {
    return this.rolls.flatMap((roll) => roll.dice);
  }

  get total() {
    return this._evaluated ? Math[this.fn](...this.rolls.map((roll) => roll.total)) : undefined;
  }

  _evaluate(options) {
    if (typeof Math[this.fn] !== "function") throw new Error(`The function "${this.fn}" is not registered`);
    for (const roll of this.rolls) roll._evaluateTerms(options);
  }

  toJSON() {
    return {
      ...super.toJSON(),
      fn: this.fn,
      terms: this.terms,
      rolls: this.rolls.map((roll) => roll.toJSON()),
    };
  }
}

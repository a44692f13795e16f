import { h } from "../dom.js";

function localize(key, { hash }) {
  const id = key instanceof Handlebars.SafeString ? key.toString() : key;
  return Object.keys(hash).length > 0 ? game.i18n.format(id, hash) : game.i18n.localize(id);
}

function numberFormat(value, { hash: { decimals = 0, sign = false } }) {
  const number = Number.parseFloat(value);
  return `${sign && number >= 0 ? "+" : ""}${number.toFixed(decimals)}`;
}

function listChoices(choices, { valueAttr, labelAttr = "label", inverted }) {
  const isList = Array.isArray(choices);
  return Object.entries(choices).map(([key, choice]) => {
    if (typeof choice !== "object") {
      return inverted ? { value: choice, label: key } : { value: key, label: choice };
    }
    const value = choice[valueAttr ?? (isList ? "value" : undefined)] ?? key;
    return { ...choice, value, label: choice[labelAttr] };
  });
}

function selectOptions(choices, { hash }) {
  const selected = (hash.selected instanceof Set ? [...hash.selected] : [hash.selected ?? []].flat()).map(
    String,
  );
  const options = listChoices(choices, hash).map((option) => ({
    ...option,
    label: hash.localize ? game.i18n.localize(option.label) : String(option.label),
  }));
  if (hash.sort) options.sort((a, b) => a.label.localeCompare(b.label, game.i18n.lang));
  if (typeof hash.blank === "string") options.unshift({ value: "", label: hash.blank });
  const html = options.map(({ value, label, disabled, ...option }) => {
    const isSelected = Boolean(option.selected) || selected.includes(String(value));
    return h("option", { value: String(value), selected: isSelected, disabled }, label).outerHTML;
  });
  return new Handlebars.SafeString(html.join(""));
}

/** Handlebars passes its own options as the last argument of every helper. */
function operands(args) {
  return args.slice(0, -1);
}

export const TEMPLATE_HELPERS = {
  localize,
  numberFormat,
  selectOptions,
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  concat: (...args) => new Handlebars.SafeString(operands(args).join("")),
  ifThen: (criteria, ifTrue, ifFalse) => (criteria ? ifTrue : ifFalse),
  object: ({ hash }) => hash,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
  gte: (a, b) => a >= b,
  not: (value) => !value,
  and: (...args) => operands(args).every(Boolean),
  or: (...args) => operands(args).some(Boolean),
};

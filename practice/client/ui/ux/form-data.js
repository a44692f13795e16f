function cast(value, dtype) {
  if (Array.isArray(value)) return value.map((entry) => cast(entry, dtype));
  if (value === null) return null;
  if (dtype === "Number") return value === "" ? null : Number(value);
  if (dtype === "Boolean") return value !== "false" && Boolean(value);
  return dtype === "JSON" ? JSON.parse(value) : value;
}

function readField(field, dtype = field.dataset.dtype) {
  if (field.type === "checkbox") {
    if (!field.hasAttribute("value") || dtype === "Boolean") return field.checked;
    return cast(field.checked ? field.value : null, dtype);
  }
  if (field.type === "select-multiple") {
    return cast(
      [...field.selectedOptions].map((option) => option.value),
      dtype,
    );
  }
  if (field.type === "number" || field.type === "range") return cast(field.value, dtype ?? "Number");
  return cast(field.value, dtype);
}

function readGroup(fields, dtype) {
  if (!fields.every((field) => field.type === "radio")) {
    return fields.length === 1 ? readField(fields[0], dtype) : fields.map((field) => readField(field, dtype));
  }
  const chosen = fields.find((field) => field.checked);
  return chosen ? readField(chosen, dtype) : null;
}

/** `object` is flat: dotted names stay dotted until the caller expands them. */
export class FormDataExtended extends FormData {
  #object = {};

  constructor(form, { dtypes = {}, disabled = false, readonly = true } = {}) {
    super();
    const groups = new Map();
    for (const field of form.elements) {
      if (!field.name || field.matches("button, fieldset")) continue;
      if ((!disabled && field.matches(":disabled")) || (!readonly && field.readOnly)) continue;
      groups.set(field.name, [...(groups.get(field.name) ?? []), field]);
    }
    for (const [name, fields] of groups) this.set(name, readGroup(fields, dtypes[name]));
  }

  get object() {
    return this.#object;
  }

  set(name, value) {
    this.#object[name] = value;
    super.set(name, Array.isArray(value) ? JSON.stringify(value) : value);
  }
}

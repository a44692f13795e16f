function isPlainObject(value) {
  return value?.constructor === Object;
}

/** Arrays are concatenated, inner objects are merged, and anything else is replaced. */
export function mergeOptions(target, source) {
  for (const [key, value] of Object.entries(source)) {
    const prior = target[key];
    if (Array.isArray(value)) target[key] = [...(Array.isArray(prior) ? prior : []), ...value];
    else if (isPlainObject(value)) target[key] = mergeOptions(isPlainObject(prior) ? prior : {}, value);
    else target[key] = value;
  }
  return target;
}

export const BASE_OPTIONS = {
  id: "app-{id}",
  classes: [],
  tag: "div",
  window: {
    frame: true,
    positioned: true,
    title: "",
    icon: "",
    controls: [],
    minimizable: true,
    resizable: false,
    contentTag: "section",
    contentClasses: [],
  },
  actions: {},
  form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
  position: { width: "auto", height: "auto" },
};

import sanitizeHtml from "sanitize-html";

const words = (text) => text.trim().split(/\s+/);

// Foundry's CONST.ALLOWED_HTML_TAGS and ALLOWED_HTML_ATTRIBUTES, less its custom elements, media and frames.
const RULES = {
  allowedTags: words(`
    header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote summary
    details span code pre a label abbr cite mark q ruby rp rt small time var kbd samp dfn sub sup strong em b i
    u s del ins ol ul li dl dd dt menu table thead tbody tfoot tr th td col colgroup form input select option
    button datalist fieldset legend meter optgroup progress textarea output figure figcaption caption img picture`),
  allowedAttributes: {
    "*": words(`
      class data-* id title style draggable aria-* tabindex dir hidden inert role is lang popover autocapitalize
      autocorrect autofocus contenteditable spellcheck translate`),
    a: words("href name target rel"),
    blockquote: ["cite"],
    button: words("disabled name type value"),
    col: ["span"],
    colgroup: ["span"],
    details: ["open"],
    fieldset: ["disabled"],
    form: ["name"],
    img: words("height src width usemap sizes srcset alt"),
    input: words(
      "checked disabled name value placeholder type alt height list max min readonly size src step width required",
    ),
    label: ["for"],
    li: ["value"],
    meter: words("value min max low high optimum"),
    ol: words("reversed start type"),
    optgroup: words("disabled label"),
    option: words("disabled selected label value"),
    output: words("for form name"),
    progress: words("max value"),
    select: words("name disabled multiple size required"),
    table: ["border"],
    td: words("colspan headers rowspan"),
    textarea: words("rows cols disabled name readonly wrap required"),
    th: words("abbr colspan headers rowspan scope sorted"),
    time: ["datetime"],
  },
  allowedSchemes: words("http https data mailto"),
  nonBooleanAttributes: [],
};

const HTML_FIELDS = { ChatMessage: ["content", "flavor"], ActiveEffect: ["description"] };

/** Filters the HTML fields of new data or of an update, in place. */
export function sanitise(documentName, data) {
  for (const field of HTML_FIELDS[documentName] ?? []) {
    for (const key of [field, `==${field}`])
      if (data[key]) data[key] = sanitizeHtml(String(data[key]), RULES);
  }
  return data;
}

const words = (text) => new Set(text.trim().split(/\s+/));

// After CONST.ALLOWED_HTML_TAGS and ALLOWED_HTML_ATTRIBUTES, without media, frames or custom elements.
const TAGS = words(`
  header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote summary details
  span code pre a label abbr cite mark q small time var kbd samp dfn sub sup strong em b i u s del ins ol ul li
  dl dd dt menu table thead tbody tfoot tr th td col colgroup form input select option button datalist fieldset
  legend meter optgroup progress textarea output figure figcaption caption img picture`);
const ATTRIBUTES = words(`
  class id title style draggable tabindex dir hidden inert role lang autofocus href name target rel disabled type
  value open height src width alt checked placeholder list max min readonly size step required for selected label
  multiple colspan rowspan rows cols scope datetime`);
const SCHEMES = words("http: https: data: mailto:");

function isAllowed({ name, value }) {
  if (name === "href" || name === "src") return SCHEMES.has(URL.parse(value, location.href)?.protocol);
  return ATTRIBUTES.has(name) || /^(data|aria)-/.test(name);
}

export function cleanHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const element of template.content.querySelectorAll("*")) {
    if (!TAGS.has(element.localName)) element.remove();
    for (const attribute of [...element.attributes]) {
      if (!isAllowed(attribute)) element.removeAttributeNode(attribute);
    }
  }
  return template.innerHTML;
}

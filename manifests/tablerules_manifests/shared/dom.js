/**
 * Describing elements, and making the page match. Strings are only ever drawn as text.
 *
 * An element that is still described stays in place, so it keeps its focus and whatever was typed
 * into it. One with a new `key` is made afresh, which is what starts its animation.
 */

/**
 * @typedef {{tag: string, props: Record<string, any>, children: (Shape | string)[]}} Shape
 * @typedef {Shape | string | number | false | null | undefined | Content[]} Content
 */

/** @type {WeakMap<Node, Record<string, any>>} */
const drawnProps = new WeakMap();

/**
 * Describe an element. `selector` is a tag with classes, such as `li.row.done`.
 * @param {string} selector
 * @param {Record<string, any> | null} [props] Attributes, `on...` handlers and `key`.
 * @param {Content[]} content
 * @returns {Shape}
 */
export function h(selector, props, ...content) {
  const [tag, ...classes] = selector.split(".");
  if (props?.class) classes.push(props.class);
  const all = classes.length ? { ...props, class: classes.join(" ") } : (props ?? {});
  return { tag, props: all, children: flatten(content, []) };
}

/**
 * Turn the backticks of a message or a description into quotation marks.
 * @param {string} [text]
 */
export function prose(text = "") {
  return text.replace(/`([^`]*)`/g, "“$1”");
}

/**
 * Make an element's children match a description.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function draw(parent, ...content) {
  drawChildren(parent, flatten(content, []));
}

/**
 * Make a described element, to be placed by hand.
 * @param {Shape} shape
 */
export function make(shape) {
  return update(document.createElement(shape.tag), shape);
}

/**
 * @param {Content[]} content
 * @param {(Shape | string)[]} flat
 */
function flatten(content, flat) {
  for (const each of content) {
    if (Array.isArray(each)) flatten(each, flat);
    else if (typeof each === "number") flat.push(String(each));
    else if (each) flat.push(each);
  }
  return flat;
}

/**
 * @param {Element} parent
 * @param {(Shape | string)[]} shapes
 */
function drawChildren(parent, shapes) {
  const only = parent.firstChild;
  if (!only && !shapes.length) return;
  if (shapes.length === 1 && only === parent.lastChild && only?.nodeValue === shapes[0]) return;
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (let node = parent.lastChild; node; node = node.previousSibling) {
    const name = identity(node.nodeName.toLowerCase(), drawnProps.get(node));
    spare.get(name)?.push(node) ?? spare.set(name, [node]);
  }
  const nodes = shapes.map((shape) => {
    if (typeof shape !== "string") {
      const old = spare.get(identity(shape.tag, shape.props))?.pop();
      return old ? update(/** @type {HTMLElement} */ (old), shape) : make(shape);
    }
    const text = spare.get(identity("#text"))?.pop() ?? new Text();
    if (text.nodeValue !== shape) text.nodeValue = shape;
    return text;
  });
  for (const unused of spare.values()) for (const node of unused) node.remove();
  arrange(parent, nodes);
}

/**
 * @param {string} tag
 * @param {Record<string, any>} [props]
 */
function identity(tag, props) {
  return `${tag} ${props?.key ?? props?.class?.split(" ", 1)[0] ?? ""}`;
}

/**
 * Moving an element takes its focus, so the others are moved around the one that has it.
 * @param {Element} parent
 * @param {ChildNode[]} nodes
 */
function arrange(parent, nodes) {
  let place = parent.firstChild;
  for (const node of nodes) {
    if (node === place || node.contains(parent.ownerDocument.activeElement)) {
      place = node.nextSibling;
    } else {
      parent.insertBefore(node, place);
    }
  }
}

/**
 * @param {HTMLElement} element
 * @param {Shape} shape
 */
function update(element, { props, children }) {
  const before = drawnProps.get(element) ?? {};
  for (const name in before) if (!(name in props)) set(element, name, null);
  for (const name in props) if (props[name] !== before[name]) set(element, name, props[name]);
  drawnProps.set(element, props);
  drawChildren(element, children);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  if (name === "key") return;
  if (name.startsWith("on")) Reflect.set(element, name, value);
  // A strict content security policy refuses the attribute and allows the property.
  else if (name === "style") element.style.cssText = value ?? "";
  else if (value == null) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else element.setAttribute(name, value);
  // A control that has been used ignores its attributes. Only one being typed in is left alone.
  if (name === "checked" || name === "selected") Reflect.set(element, name, !!value);
  else if (name === "value" && element.matches("input:not(:focus)")) {
    Reflect.set(element, name, value ?? "");
  }
}

/** Dialogs and short messages. They lie outside what is redrawn, so a new view disturbs neither. */

import { draw, h, make, prose } from "./dom.js";

/** @import { Content } from "./dom.js" */

const MESSAGE_MS = 6000;
const GAP = 8;

/**
 * Open a modal dialog, and return it with the element to draw its content in.
 * @param {string} title
 */
export function openDialog(title) {
  const close = { type: "button", "aria-label": "Close", onclick: () => dialog.close() };
  const dialog = /** @type {HTMLDialogElement} */ (
    make(
      h(
        "dialog.tr-dialog",
        { "aria-label": title, onclose: () => dialog.remove() },
        h("div.tr-dialog-head", null, h("h2", null, title), h("button.tr-close", close, "×")),
      ),
    )
  );
  const body = dialog.appendChild(make(h("div.tr-dialog-body")));
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, body };
}

/**
 * Open a dialog with a form. It stays open, showing the message, if `submit` throws.
 * @param {string} title
 * @param {Content} content
 * @param {(form: HTMLFormElement) => Promise<unknown>} submit
 * @param {string} [verb] The main button's label.
 */
export function openForm(title, content, submit, verb = title) {
  const { dialog, body } = openDialog(title);
  let busy = false;
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await submit(event.currentTarget);
      dialog.close();
    } catch (error) {
      show(/** @type {Error} */ (error).message);
    }
    busy = false;
  }
  function show(fault = "") {
    const foot = h(
      "div.tr-form-foot",
      null,
      h("p.tr-fault", { role: "alert" }, prose(fault)),
      h("button.tr-button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      h("button.tr-button.tr-main", { key: "submit" }, verb),
    );
    draw(body, h("form.tr-form", { onsubmit }, content, foot));
  }
  show();
  const first = /** @type {HTMLElement} */ (body.querySelector("input, select, .tr-main"));
  first.focus();
  if (first instanceof HTMLInputElement) first.select();
  return dialog;
}

/**
 * Show a message beside the control that was used or, without one, at the foot of the screen.
 * @param {string} text
 * @param {EventTarget | null} [anchor]
 * @param {"bad" | "plain"} [tone]
 */
export function tell(text, anchor, tone = "bad") {
  document.querySelector(".tr-message")?.remove();
  const props = { popover: "auto", role: "alert", "data-tone": tone };
  const message = make(h("div.tr-message", props, prose(text)));
  // Everything outside a modal dialog is hidden from screen readers.
  ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body).append(message);
  message.showPopover();
  setTimeout(() => message.remove(), MESSAGE_MS);
  const near = anchor instanceof Element ? anchor.getBoundingClientRect() : null;
  if (!near?.width) return;
  const { offsetWidth: width, offsetHeight: height } = message;
  const fitsBelow = near.bottom + height + 2 * GAP < innerHeight;
  const top = fitsBelow ? near.bottom + GAP : near.top - height - GAP;
  const left = Math.min(near.left + (near.width - width) / 2, innerWidth - width - GAP);
  message.style.cssText = `inset: ${Math.max(GAP, top)}px auto auto ${Math.max(GAP, left)}px`;
}

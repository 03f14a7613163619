/** Light or dark: the system's choice, until the user makes their own. */

import { button } from "../../shared/widgets.js";
import { recall, remember } from "./remember.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

export function applyTheme() {
  dataset.theme = recall("theme") || (system.matches ? "dark" : "light");
  system.onchange = applyTheme;
}

export function themeButton() {
  const flip = () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    remember("theme", dataset.theme);
  };
  const name = "Switch between light and dark";
  return button("◐", flip, { class: "quiet", "aria-label": name, title: name });
}

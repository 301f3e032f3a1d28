// Small functions for making and finding elements.

export const byId = (id) => document.getElementById(id);

/** Make an element from "tag.class.class", its properties and its children. Empty children are left out. */
export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

/** Return the label of a button or a menu's line, after its emoji. */
export const labelOf = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

/** Make one line of a list to choose from. Pressing it leaves the focus where it is. */
export function line(choice, onclick) {
  const onmousedown = (event) => event.preventDefault();
  const description = choice.description && make("small", {}, choice.description);
  return make("button", { type: "button", onclick, onmousedown }, labelOf(choice), description);
}

/** Let the arrow keys move through `list` from `input`, and Enter press the line that they reach. */
export function steer(input, list) {
  input.addEventListener("keydown", (event) => {
    const lines = list.hidden ? [] : [...list.children];
    const current = list.querySelector(".current");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && lines.length) {
      const next = lines.at(current ? (lines.indexOf(current) + step) % lines.length : Math.min(step, 0));
      current?.classList.remove("current");
      next.classList.add("current");
      next.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && lines.includes(current)) {
      current.click();
    } else {
      return;
    }
    event.preventDefault();
  });
}

// The sheet that opens over the channel: a command's options, a pop-up, or a menu's lines.
import { byId, labelOf, line, make, steer } from "./dom.js";

const sheet = byId("sheet");
sheet.addEventListener("mousedown", (event) => event.target === sheet && sheet.close());

/** Open the sheet. It closes when `send` succeeds, and otherwise shows why, keeping what was typed. */
function open(title, body, send) {
  const error = make("p.error", { role: "alert" });
  const submit = send && make("button.primary", {}, "Send");
  const cancel = make("button", { type: "button", onclick: () => sheet.close() }, "Cancel");
  const form = make("form", {}, make("h2", {}, title), body, error, make("footer", {}, cancel, submit));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    try {
      await send();
      // The answer may have been a pop-up, which has taken this form's place.
      if (form.isConnected) sheet.close();
    } catch (refusal) {
      error.textContent = refusal.message;
      submit.disabled = false;
    }
  };
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.target.tagName !== "SELECT") return;
    event.preventDefault();
    form.requestSubmit();
  };
  sheet.replaceChildren(form);
  sheet.showModal();
}

/** Show a menu's lines, and call `send` with the values that are picked. */
export function showMenu(menu, send) {
  const title = menu.placeholder ?? "Make a selection";
  if (menu.max_values > 1 || menu.min_values === 0) {
    const { element, read } = checkboxes(menu.choices);
    return open(title, make("div.fields", {}, element), () => send(read()));
  }
  const lines = menu.choices.map((choice) => {
    const button = line(choice, () => {
      sheet.close();
      send([choice.value]);
    });
    button.classList.toggle("current", Boolean(choice.default));
    return button;
  });
  open(title, make("div.lines", {}, ...lines));
}

/** Show a form, and call `send` with the values by name. `suggest(name, typed, others)` gives autocomplete. */
export function showForm({ title, description, fields }, send, suggest) {
  const values = () =>
    Object.fromEntries(inputs.map(({ name, read }) => [name, read()]).filter(([, value]) => value !== undefined));
  const inputs = fields.map((field) => {
    const { name } = field;
    const others = () => ({ ...values(), [name]: undefined });
    const { element, list, read } = field.choices
      ? choiceInput(field)
      : textInput(field, (typed) => suggest(name, typed, others()));
    const label = make("label", {}, make("b", {}, field.label), field.hint && make("small", {}, field.hint), element);
    return { name, read, field, row: make("div", {}, label, list) };
  });
  // A long form shows what it needs, and folds the rest away.
  const optional = inputs.filter(({ field }) => !field.required && !field.value);
  const folded = optional.length > 3 && optional.length < inputs.length ? optional : [];
  const rows = (chosen) => chosen.map(({ row }) => row);
  const more = folded.length && make("details", {}, make("summary", {}, "More options"), ...rows(folded));
  const shown = rows(inputs.filter((input) => !folded.includes(input)));
  open(title, make("div.fields", {}, description && make("p", {}, description), ...shown, more), () => send(values()));
}

function checkboxes(choices) {
  const boxes = choices.map((choice) => make("input", { type: "checkbox", checked: Boolean(choice.default) }));
  const element = make("div", {}, ...boxes.map((box, n) => make("label.box", {}, box, labelOf(choices[n]))));
  return { element, read: () => choices.filter((_, n) => boxes[n].checked).map((choice) => choice.value) };
}

function choiceInput(field) {
  if (field.max_values > 1) return checkboxes(field.choices);
  const choices = field.required ? field.choices : [{ label: "" }, ...field.choices];
  const typed = field.value?.toLowerCase();
  const matches = (choice) => [choice.label, choice.value].some((name) => `${name}`.toLowerCase() === typed);
  const options = choices.map((choice) => make("option", { selected: choice.default || matches(choice) }, labelOf(choice)));
  const element = make("select", { name: field.name }, ...options);
  if (typed && !choices.some(matches)) {
    element.selectedIndex = -1;
    element.required = true;
  }
  const read = () => {
    const value = choices[element.selectedIndex]?.value;
    // In a pop-up a menu's answer is a list.
    return field.custom_id && value !== undefined ? [value] : value;
  };
  return { element, read };
}

function textInput(field, suggest) {
  const { name, required, value, placeholder } = field;
  const element = make("input", { name, required, value: value ?? "", placeholder: placeholder ?? "", autocomplete: "off" });
  if (field.max_length) element.maxLength = field.max_length;
  if (field.number && !field.autocomplete) {
    Object.assign(element, { type: "number", step: "any", min: field.min_value ?? "", max: field.max_value ?? "" });
  }
  let picked = null;
  const read = () => {
    if (element.value === picked?.label) return picked.value;
    if (element.value === "") return undefined;
    return field.number ? Number(element.value) : element.value;
  };
  if (!field.autocomplete) return { element, read };

  const list = make("div.lines.suggestions", { hidden: true });
  const pick = (choice) => {
    [picked, element.value, list.hidden] = [choice, choice.label, true];
  };
  element.oninput = element.onfocus = async () => {
    const typed = element.value;
    const choices = await suggest(typed).catch(() => []);
    if (typed !== element.value || document.activeElement !== element) return;
    list.replaceChildren(...choices.map((choice) => line(choice, () => pick(choice))));
    list.hidden = !choices.length;
    list.scrollIntoView({ block: "nearest" });
  };
  // Closing the list at once would move whatever is being pressed from under the finger.
  element.onblur = () => setTimeout(() => (list.hidden ||= document.activeElement !== element), 300);
  steer(element, list);
  return { element, list, read };
}

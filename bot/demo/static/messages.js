// Draws the channel's messages.
import { byId, labelOf, make } from "./dom.js";
import { showMenu } from "./forms.js";

const BUTTON_STYLES = [null, "primary", "secondary", "success", "danger", "secondary"];
const drawn = new WeakMap();
const dismissed = new Set(JSON.parse(sessionStorage.dismissed ?? "[]"));

/** Show `messages`, leaving alone those that have not changed. `press(element, request)` sends a tap. */
export function showMessages(messages, press) {
  const list = byId("messages");
  const wanted = messages.filter(({ id }) => !dismissed.has(id));
  for (const old of [...list.children]) {
    if (!wanted.some(({ id }) => id === old.id)) old.remove();
  }
  wanted.forEach((message, position) => {
    const [old, source] = [byId(message.id), JSON.stringify(message)];
    if (old && drawn.get(old) === source) return;
    const element = drawMessage(message, press);
    drawn.set(element, source);
    if (old) old.replaceWith(element);
    else list.insertBefore(element, list.children[position] ?? null);
  });
}

function drawMessage(message, press) {
  const time = make("time");
  Object.assign(time.dataset, { at: message.at, style: "clock" });
  const dismiss = () => {
    sessionStorage.dismissed = JSON.stringify([...dismissed.add(message.id)]);
    article.remove();
  };
  const article = make(
    message.pinged ? "article.pinged" : "article",
    { id: message.id },
    message.cause && make("small", {}, message.cause),
    make("h3", {}, message.author, time),
    make("div.text", { innerHTML: message.html }),
    ...message.files.map(drawFile),
    ...message.rows.map((row) => make("div.row", {}, ...row.map((control) => drawControl(message, control, press)))),
    message.private &&
      make("small", {}, "Only you can see this · ", make("button.link", { onclick: dismiss }, "Dismiss")),
  );
  article.classList.toggle("private", message.private);
  return article;
}

function drawFile({ url, filename, description, content_type }) {
  if (!content_type.startsWith("image/")) return make("a.file", { href: url, download: filename }, `📎 ${filename}`);
  return make("a.picture", { href: url }, make("img", { src: url, alt: description ?? filename }));
}

function drawControl(message, control, press) {
  if (control.url) return make("a.button", { href: control.url }, `${labelOf(control)} ↗`);
  const send = (picked) => press(button, { message: message.id, control: control.custom_id, picked });
  const disabled = Boolean(control.disabled);
  const chosen = control.choices?.filter((choice) => choice.default).map(labelOf).join(", ");
  const button = control.choices
    ? make("button.menu", { disabled, onclick: () => showMenu(control, send) }, chosen || control.placeholder || "Make a selection")
    : make(`button.${BUTTON_STYLES[control.style]}`, { disabled, onclick: () => send() }, labelOf(control));
  return button;
}

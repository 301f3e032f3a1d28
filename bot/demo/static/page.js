// Keeps the page in step with the pretend server, and sends it what the visitor does.
import { byId, line, make, steer } from "./dom.js";
import { showForm } from "./forms.js";
import { showMessages } from "./messages.js";
import { showTimes } from "./times.js";

const PAGE_SIZE = 30;
const SIGNS = { channel: "#", thread: "🧵", direct: "✉️" };
const DISCORD_LINK = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/;

/** Who the visitor is and where, and the newest message that each person has seen in each channel. */
const visit = { person: "", channel: "", seen: {}, ...JSON.parse(sessionStorage.visit ?? "{}") };
let [places, limit, changes, refreshes, connected] = [[], PAGE_SIZE, null, 0, true];

async function ask(name, request = {}) {
  const body = JSON.stringify({ person: visit.person, channel: visit.channel, ...request });
  const response = await fetch(`/api/${name}?key=${location.hash.slice(1)}`, { method: "POST", body }).catch(() => {
    throw new Error("The demo has stopped. Start it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function showError(error) {
  Object.assign(byId("error"), { hidden: !error, textContent: error?.message ?? "" });
}

async function refresh() {
  const mine = ++refreshes;
  const answer = await ask("screen", { limit, changes });
  if (mine !== refreshes) return;
  changes = answer.changes;
  if (answer.screen) showScreen(answer.screen);
  showTimes(answer.now);
}

function showScreen(screen) {
  places = screen.places;
  const here = places.find(({ id }) => id === screen.channel);
  Object.assign(visit, { person: screen.person, channel: here.id });
  visit.seen[visit.person + here.id] = here.newest;
  sessionStorage.visit = JSON.stringify(visit);

  const title = (place) => `${SIGNS[place.kind]} ${place.name}`;
  const unseen = (place, id) => BigInt(id) > BigInt(visit.seen[visit.person + place.id] ?? 0);
  const links = places.map((place) => {
    const link = make(`button.${place.kind}`, { onclick: () => go({ channel: place.id }) }, title(place));
    link.classList.toggle("current", place === here);
    link.classList.toggle("unread", unseen(place, place.newest));
    link.classList.toggle("dot", unseen(place, place.pinged));
    return link;
  });
  byId("places").replaceChildren(...links);
  byId("menu").classList.toggle("dot", links.some((link) => link.matches(".dot")));
  byId("place").textContent = title(here);
  if (!byId("person").length) byId("person").append(...screen.people.map((name) => make("option", {}, name)));
  byId("person").value = visit.person;
  byId("earlier").hidden = !screen.earlier;
  showMessages(screen.messages, (button, request) => busy(button, () => act("press", request)));
}

/** Change the person or the channel, and show the newest message there. */
async function go(where) {
  Object.assign(visit, where);
  [limit, changes] = [PAGE_SIZE, null];
  byId("sidebar").togglePopover(false);
  await refresh();
  byId("timeline").scrollTop = 0;
}

/** Send an interaction and show what comes of it: a pop-up, new messages, or a game's new thread. */
async function act(name, request) {
  const before = new Map(places.map(({ id, newest }) => [id, newest]));
  const popup = await ask(name, request);
  if (popup) return showForm(popup, (values) => act("submit", { values }));
  const { screen } = await ask("screen", { limit: 1 });
  const changed = screen.places.filter(({ id, newest }) => newest !== (before.get(id) ?? "0"));
  const opened = changed.find(({ id, kind }) => kind === "thread" && (before.get(id) ?? "0") === "0");
  if (opened && name !== "skip") return go({ channel: opened.id });
  await refresh();
  if (changed.some(({ id }) => id === visit.channel)) byId("timeline").scrollTop = 0;
}

/** Do `work`, showing on `element` that it is under way. */
async function busy(element, work) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  showError(null);
  await work().catch(showError);
  element.ariaBusy = null;
}

/** Run a command, first showing its options if it has any. `typed` may fill them in, as in "pilots:2". */
async function start(command, typed = "") {
  byId("typed").value = "";
  byId("typed").blur();
  const run = (values) => act("run", { command: command.name, values });
  if (!command.fields.length) return run({});
  const [first, ...rest] = ` ${typed}`.split(new RegExp(` (${command.fields.map(({ name }) => name).join("|")}):`));
  const fields = command.fields.map((field, position) => {
    const named = rest.findIndex((part, n) => n % 2 === 0 && part === field.name);
    return { ...field, value: (named >= 0 ? rest[named + 1] : position === 0 ? first : "").trim() };
  });
  const suggest = (option, typed, values) => ask("suggest", { command: command.name, option, typed, values });
  showForm({ ...command, title: `/${command.name}`, fields }, run, suggest);
}

/** List the commands that match what is typed, with the best marked for Enter. */
async function showCommands() {
  const commands = await ask("commands");
  const typed = byId("typed").value.replace(/^\s*\/?/, "").replace(/\s+/g, " ");
  const words = typed.toLowerCase().trim();
  const whole = commands.find(({ name }) => `${words} `.startsWith(`${name} `));
  const matches = whole ? [whole] : commands.filter(({ name }) => name.includes(words));
  const rank = ({ name }) => (name.startsWith(words) ? 0 : 2) + (name.includes(" ") ? 1 : 0);
  matches.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  const lines = matches.map((command) =>
    line({ ...command, label: `/${command.name}` }, () =>
      busy(byId("typed"), () => start(command, whole ? typed.slice(whole.name.length) : "")),
    ),
  );
  if (words) lines[0]?.classList.add("current");
  byId("commands").replaceChildren(...lines);
  byId("commands").hidden = !lines.length || document.activeElement !== byId("typed");
  return lines;
}

byId("typed").onfocus = () => showCommands().catch(showError);
byId("typed").oninput = () => {
  // Until the new list arrives, Enter must not run a line of the old one.
  byId("commands").querySelector(".current")?.classList.remove("current");
  showCommands().catch(showError);
};
byId("typed").onblur = () => (byId("commands").hidden = true);
byId("commands").onmousedown = (event) => event.preventDefault();
steer(byId("typed"), byId("commands"));
byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const [best] = await showCommands();
  if (!best) showError(new Error("No command here has that name. Type / to list them."));
  else if (best.matches(".current")) best.click();
};

byId("new-game").onclick = ({ target }) =>
  busy(target, async () => {
    const channels = places.filter(({ kind }) => kind === "channel");
    if (!channels.some(({ id }) => id === visit.channel)) await go({ channel: channels[0].id });
    await start((await ask("commands")).find(({ name }) => name === "game new"));
  });
for (const button of document.querySelectorAll("[data-hours]")) {
  button.onclick = () => busy(button, () => act("skip", { hours: Number(button.dataset.hours) }));
}
byId("person").onchange = ({ target }) => {
  const direct = places.find(({ kind }) => kind === "direct").id === visit.channel;
  go({ person: target.value, channel: direct ? "direct" : visit.channel }).catch(showError);
};
byId("earlier").onclick = () => {
  [limit, changes] = [limit + PAGE_SIZE, null];
  refresh().catch(showError);
};
byId("messages").onclick = async (event) => {
  const link = event.target.closest("a");
  const [, channel, message] = link?.href.match(DISCORD_LINK) ?? [];
  if (!channel) return link?.setAttribute("target", "_blank");
  event.preventDefault();
  await go({ channel });
  byId(message)?.scrollIntoView();
};
// A new run on the same port has another key.
window.onhashchange = () => location.reload();

while (true) {
  try {
    await refresh();
    if (!connected) showError(null);
    connected = true;
  } catch (error) {
    showError(error);
    connected = false;
  }
  await new Promise((resolve) => setTimeout(resolve, 500));
}

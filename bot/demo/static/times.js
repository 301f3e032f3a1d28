// Writes Discord's timestamps in the browser's language and zone, by the demo's clock.

const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };
const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  clock: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};
const formats = Object.fromEntries(
  Object.entries(STYLES).map(([style, options]) => [style, new Intl.DateTimeFormat(undefined, options)]),
);
const relative = new Intl.RelativeTimeFormat();

function formatRelative(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return relative.format(Math.round(seconds / size), unit);
}

/** Bring every time on the page up to date. One that names no moment shows `now`. */
export function showTimes(now) {
  for (const element of document.querySelectorAll("time")) {
    const { at = now, style } = element.dataset;
    const text = style === "R" ? formatRelative(at - now) : (formats[style] ?? formats.f).format(at * 1000);
    if (element.textContent !== text) element.textContent = text;
  }
}

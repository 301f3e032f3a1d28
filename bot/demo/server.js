// Starts simcord's page, and keeps the newest post in view. Left alone, the page loses its place
// whenever a picture loads, and a player would have to scroll after every turn.
import "/simcord.js";

document.title = "Hold Short demo";

const timeline = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
let newest = 0n;
let following = true;

function follow() {
  const last = BigInt(messages.lastElementChild?.dataset.messageId ?? 0);
  if (last > newest) [newest, following] = [last, true];
  if (following && last === newest) timeline.scrollTop = timeline.scrollHeight;
}

new MutationObserver(follow).observe(messages, { childList: true });
new ResizeObserver(follow).observe(messages);
for (const gesture of ["wheel", "touchmove", "pointerdown"]) {
  timeline.addEventListener(gesture, (event) => {
    // Pressing a button is not scrolling away; pressing the scroll bar is.
    if (gesture !== "pointerdown" || event.target === timeline) following = false;
  }, { passive: true });
}

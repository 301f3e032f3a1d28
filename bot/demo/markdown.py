"""Turns Discord's markdown into HTML."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_BLOCK = re.compile(
    r"```(?:\w*\n)?(?P<code>(?s:.*?))```\n?|^(?P<mark>(?:#{1,3}|-#|[-*>]) )?(?P<line>.*)\n?", re.M
)
_STYLES = {
    "#": "title",
    "##": "title",
    "###": "heading",
    "-#": "small",
    "-": "item",
    "*": "item",
    ">": "quote",
}
_TAG = re.compile(
    r"<(?P<sign>[@#])[!&]?(?P<id>\d+)>|<t:(?P<time>\d+)(?::(?P<style>\w))?>|<(?P<command>/[\w ]+):\d+>"
)


def to_html(text: str, names: Mapping[int, str]) -> str:
    """Render a message. `names` has the name of each user, role and channel, by id."""
    blocks = []
    for block in _BLOCK.finditer(text):
        if block["code"] is not None:
            blocks.append(f"<pre>{escape(block['code'])}</pre>")
        elif block[0]:
            style = _STYLES[block["mark"].strip()] if block["mark"] else "line"
            blocks.append(f'<p class="{style}">{_INLINE.renderInline(block["line"], {"names": names})}</p>')
    return "".join(blocks)


def _parse_tag(state: StateInline, silent: bool) -> bool:
    tag = _TAG.match(state.src, state.pos)
    if tag is None:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _format_tag(tag, state.env["names"])
    state.pos = tag.end()
    return True


def _format_tag(tag: re.Match[str], names: Mapping[int, str]) -> str:
    if tag["time"]:
        return f'<time data-at="{tag["time"]}" data-style="{tag["style"] or "f"}"></time>'
    if tag["command"]:
        return f"<code>{tag['command']}</code>"
    name = escape(names.get(int(tag["id"]), "unknown"))
    if tag["sign"] == "#":
        return f'<a class="mention" href="https://discord.com/channels/@me/{tag["id"]}">#{name}</a>'
    return f'<span class="mention">@{name}</span>'


_INLINE = MarkdownIt("zero").enable(["autolink", "backticks", "emphasis", "escape", "link", "strikethrough"])
_INLINE.inline.ruler.before("autolink", "discord_tag", _parse_tag)

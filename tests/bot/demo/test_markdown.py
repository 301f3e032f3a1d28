import pytest

from bot.demo.markdown import to_html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("## **Airport**", '<p class="title"><strong>Airport</strong></p>'),
        ("-# small\n\n- item", '<p class="small">small</p><p class="line"></p><p class="item">item</p>'),
        ("```\n1 <Mike> *9*\n```", "<pre>1 &lt;Mike&gt; *9*\n</pre>"),
        ("<t:60:R>", '<p class="line"><time data-at="60" data-style="R"></time></p>'),
        ("</game new:5>", '<p class="line"><code>/game new</code></p>'),
        ("[Game](<https://example.com/1>)", '<p class="line"><a href="https://example.com/1">Game</a></p>'),
        ("<@&1>", '<p class="line"><span class="mention">@&lt;i&gt;</span></p>'),
        (r"<b>\*Sky\*</b>", '<p class="line">&lt;b&gt;*Sky*&lt;/b&gt;</p>'),
        ("[a](javascript:go)", '<p class="line">[a](javascript:go)</p>'),
    ],
)
def test_markdown_is_drawn_and_names_stay_text(text, html):
    assert to_html(text, {1: "<i>"}) == html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from images.kit import text

CJK_NAMES = ["山田太郎", "さくら", "王小明", "김민준"]


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Amelia ✈️", "Amelia"),
        ("👨‍👩‍👧 Air 🇳🇱 1️⃣ 👍🏽", "Air 1"),
        ("Zoë Nguyễn", "Zoë Nguyễn"),
        ("Zoe\u0308", "Zoë"),
        ("Ωμέγα Привет", "Ωμέγα Привет"),
        ("꧁Bo꧂", "Bo"),
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("Z\u0337\u0322a\u0336lgo", "Zalgo"),
        (" two\n\tlines\x00\u202e ", "two lines"),
        ("^_^ Bo", "^_^ Bo"),
        ("🎲", "Red"),
        ("\u200b\u3164", "Red"),
        ("", "Red"),
    ],
)
def test_a_name_is_made_drawable(typed, drawn):
    assert text.drawable(typed, "Red") == drawn


@pytest.fixture
def no_system_fonts(monkeypatch):
    def forget():
        text.drawable.cache_clear()
        text._system_font_for.cache_clear()

    monkeypatch.setattr(text, "SYSTEM_FONTS", ("no-such-font.ttc",))
    forget()
    yield
    forget()


@pytest.mark.usefixtures("no_system_fonts")
@pytest.mark.parametrize("typed", [*CJK_NAMES, "محمد", "Ali علي", "สมชาย", "🎲"])
def test_a_name_that_no_font_has_gives_way_to_the_username_and_is_never_transliterated(typed):
    assert text.drawable(typed, "taro_y", "Red") == "taro_y"
    assert text.drawable(typed, "", "Red") == "Red"


@pytest.mark.skipif(not text._system_font("NotoSansCJK-Bold.ttc"), reason="needs Noto Sans CJK")
@pytest.mark.parametrize("typed", CJK_NAMES)
def test_chinese_japanese_and_korean_are_drawn_in_a_system_font(typed):
    assert text.drawable(f"{typed} ✈️", "taro_y") == typed
    assert len({text.lettering(character, 36, "bold").tobytes() for character in typed}) == len(typed)
    left, top, right, bottom = (mask := text.lettering(typed, 36, "bold")).getbbox()
    assert 0 < left < right < mask.width
    assert 0 < top < bottom < mask.height
    assert right - left == pytest.approx(36 * len(typed), rel=0.15)


@settings(derandomize=True, max_examples=75, deadline=None)
@given(st.text(max_size=8))
def test_no_name_is_blank_or_has_an_empty_box(typed):
    missing = text.lettering("\U0010ffff", 32, "bold")
    name = text.drawable(typed, "Red")
    assert text.lettering(name, 32, "bold").getbbox()
    assert all(text.lettering(character, 32, "bold") != missing for character in name)


def test_text_that_fits_is_left_alone():
    assert text.fit("Amelia", 400, 36, least=24) == ("Amelia", 36)


def test_text_shrinks_before_it_is_cut():
    assert text.fit("Amelia", text.width("Amelia", 32), 36, least=24) == ("Amelia", 32)


def test_text_too_long_at_the_least_size_ends_in_an_ellipsis():
    words, size = text.fit("W" * 50, 200, 36, least=32)
    assert (words[-2:], size) == ("W…", 32)
    assert text.width(words, size) <= 200 < text.width("W" + words, size)


def test_every_icon_has_its_own_drawing():
    names = text._icon_codes()
    assert len({text.icon(name, 24).tobytes() for name in names}) == len(names)


@pytest.mark.parametrize("pair", ["->", "=>", "<-", "fi"])
def test_characters_that_the_font_could_join_keep_their_own_room(pair):
    apart = sum(text.width(character, 100) for character in pair)
    assert text.width(pair, 100) == pytest.approx(apart, abs=5)

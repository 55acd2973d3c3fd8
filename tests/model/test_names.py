import pytest

from hemloch.model.names import Likeness, own_name
from hemloch.model.refusal import Refusal


def same(one, other):
    return any(a == b for a, b in zip(Likeness.of(one), Likeness.of(other), strict=True))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("alice", "ALICE"), ("Alice", "\u0410lice"), ("alice", "\u0410LICE"), ("Alice", "AIice"),
        ("Bob", "B0b"), ("Marion", "rnarion"), ("Alice", "𝐀𝐥𝐢𝐜𝐞"), ("Alice", "Ａｌｉｃｅ"),
        ("Alice", "Al\u200dice"), ("Alice", "A lice\u3164"), ("Zoë", "Zoe\u0308"), ("Zoë", "Zoe"),
        ("ВОВА", "вова"), ("BOBA", "ВОВА"), ("Straße", "STRASSE"), ("Paul", "Ρaul"),
    ],
)  # fmt: skip
def test_names_that_look_alike_are_the_same(one, other):
    assert same(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Alice", "Alicia"),
        ("Bob", "Rob"),
        ("p12", "p13"),
        ("王芳", "王方"),
        ("राम", "रमा"),
        ("🦇", "🐦"),
    ],
)
def test_other_names_differ(one, other):
    assert not same(one, other)


@pytest.mark.parametrize("name", ["Ann (guest)", "Computer（hard）", "(deleted)", " "])
def test_nobody_takes_a_name_that_the_server_gives(name):
    with pytest.raises(Refusal):
        own_name(name)

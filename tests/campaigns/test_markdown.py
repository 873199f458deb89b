import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.markdown import notes_html, page_for_players, plain_text
from campaigns.markdown.links import with_picture

NOTE = """---
tags: [npc]
role: cult leader
---
**Trade:** Reeve
**Age:** 51
**Home:** [[Saltwick|the port]]

%% He did it. %%
<!-- Can be bribed. -->

> [!quote] Read aloud
> The door creaks.

- [ ] find the key
"""


def for_gm(text):
    return notes_html(text, lambda titles: {}, with_comments=True)


def html(text):
    pages = {"saltwick": "/1/", "o'hara": "/2/", "in/out": "/3/"}
    return notes_html(text, lambda titles: pages, has_anchors=True).replace("\n", "")


@pytest.mark.parametrize("text", [NOTE, NOTE.replace("\n", "\r\n"), NOTE.replace("\n", "\r"), f"\ufeff{NOTE}"])
def test_a_note_from_obsidian_however_it_was_saved(text):
    shown = page_for_players(text)
    assert plain_text(shown) == "Trade: Reeve Age: 51 Home: the port Read aloud The door creaks. find the key"
    assert (shown.count("<br>"), shown.count("callout-quote"), shown.count('type="checkbox"')) == (2, 1, 1)
    assert "Saltwick" not in shown
    assert all(secret in for_gm(text) for secret in ("cult leader", "He did it.", "Can be bribed."))


@pytest.mark.parametrize(
    "text",
    [
        "\n\n--- \nrole: secret\n...\nOpen",
        "---\nnote: |\n  ---\n  secret\n---\nOpen",
        "---\n---\nOpen %% secret %%",
        "Open\n%%\n# secret\n\n- secret\n```\n%%",
        "Open %% secret\n\nand never closed: secret",
        "Open <!-- secret\n\nsecret",
        "Open <!--> secret -->",
        "Open <!— secret —>",
        "Open <!-- a —> secret -->",
        "Open %% <!-- %% %% secret --> secret %%",
        "Open <!-- %% secret --> <!-- secret %% -->",
        "Open [a](/%%secret%% '<!-- secret -->') ![%% secret %%](/b)",
        "Open [[a|b %% secret %%]]",
        "| Open |\n|-|\n| a | %% secret | secret %% |",
        "> [!note] Open %% secret %%\n> %%\n> secret\n> %%",
        "Open\n\n    %% secret %%",
        "Open\n\n- a\n\t- %% secret %%",
        "Open\n\n[^1]: %% secret %%\n\n[a]: /b '%% secret %%'",
        "It`s Open %% secret %% and it`s late",
        "Open \\`%% secret %%\\`",
        "Open `a\n\n%% secret %%\n\nb`",
        "`%%` Open %% secret %%",
        "```\n%%\n```\nOpen %% secret %%",
        "- ```\n  a\n  ```\n  Open %% secret %%\n  ```\n  b\n  ```",
        "> ```\nOpen %% secret %%\n> ```",
        "```\na\n ```\nOpen %% secret %%\n```\nb\n```",
        "%% a %% ```\nb\n```\nOpen %% secret %%\n```\nc\n```",
        "Open\n```\n%% secret %%",
        "```ad-note\nOpen %% secret %%\n```",
        "Open %% secret %%" + ">" * 100 + "\n\n" + ">" * 100,
        "Open %% %\ufdd01\ufdd0 secret %% %\ufdd07\ufdd0",
    ],
)
def test_a_comment_is_for_the_gm_and_not_for_players(text):
    assert "secret" not in page_for_players(text)
    assert "Open" in page_for_players(text)
    assert "secret" in for_gm(text)
    assert "\ufdd0" not in for_gm(text)


def test_front_matter_that_is_never_closed_is_kept_back_and_a_rule_is_not():
    assert page_for_players("---\nrole: secret\n\nsecret") == ""
    assert html("---\nOpen") == "<hr><p>Open</p>"
    assert html("A\n\n---\n\nb: c\n\n---") == "<p>A</p><hr><p>b: c</p><hr>"


@pytest.mark.parametrize("code", ["`%% a %%`", "``%% a %%``", "```\n%% a %%\n```", "> ~~~md\n> %% a %%\n> ~~~"])
def test_marks_in_code_are_shown(code):
    assert plain_text(page_for_players(f"{code}\n\nAfter")) == "%% a %% After"


@pytest.mark.parametrize(
    ("commented", "clean"),
    [
        ("a\n%% x %%\nb", "a\nb"),
        ("a %% x %% b %%\ny\n%% c", "a b c"),
        ("- a\n  <!-- x --> %% y %%\n- b", "- a\n- b"),
        ("> a\n> %% x %%\n> b", "> a\n> b"),
        ("|a|\n|-|\n%% |x| %%\n|b|", "|a|\n|-|\n|b|"),
        ("%% x %% # a", "# a"),
    ],
)
def test_a_comment_leaves_no_gap(commented, clean):
    assert page_for_players(commented) == page_for_players(clean)


PIECES = [*'\n\n >-|*#[]()!^\\<"&a', "==", "[[", "]]", "\n\n", "> [!a]", "- [ ] ", "[^a]", "[a]: ", "\n|-|\n", "<u>"]
scraps = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(scraps, scraps, scraps, st.sampled_from(["%% {} %%", "<!-- {} -->", "\n%%\n{}\n%%\n"]))
def test_no_formatting_shows_a_comment_or_lets_markup_in(before, inside, after, comment):
    text = before + comment.format(f"secret{inside}secret") + after
    assert "secret" not in page_for_players(text)
    assert "secret" in for_gm(text)
    assert not re.search("<u>|data-page", page_for_players(text) + for_gm(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[SALTWICK]]", '<a href="/1/">SALTWICK</a>'),
        ("[[Ó’Hara|the <i>]]", '<a href="/2/">the &lt;i&gt;</a>'),
        ("[[Places/Saltwick.md#The Docks]]", '<a href="/1/#heading-the-docks">Saltwick › The Docks</a>'),
        ("[[Saltwick#^b1]]", '<a href="/1/#block-b1">Saltwick</a>'),
        ("[[In/Out|door]]", '<a href="/3/">door</a>'),
        ("[[#The Docks]]", '<a href="#heading-the-docks">The Docks</a>'),
        ("[port](Places/Saltwick.md#The%20Docks)", '<a href="/1/#heading-the-docks">port</a>'),
        ("[[The vampire#Lair|a stranger]]", '<p><a class="no-page">a stranger</a></p>'),
        ("![[Saltwick]]", '<p><a href="/1/">Saltwick</a></p>'),
        ("![[maps/inn.png|300]]", '<p><span class="no-file">inn.png</span></p>'),
        ("|a|\n|-|\n|[[Saltwick\\|port]]<br>b|", '<td><a href="/1/">port</a><br>b</td>'),
        ("`[[Saltwick]]`", "<code>[[Saltwick]]</code>"),
        ("## The *Docks*", '<h2><span id="heading-the-docks"></span>The'),
        ("Tar. ^b1", '<p><span id="block-b1"></span>Tar.</p>'),
        ("x^2", "<p>x^2</p>"),
        ("==a **b**== and a == b == c", "<mark>a <strong>b</strong></mark> and a == b == c"),
        ("|a|b|\n|:-:|-:|", '<th class="align-center">a</th><th class="align-right">b</th>'),
        ("- [x] done", 'checked="checked"'),
        ("> [!DANGER]", '<div class="callout callout-danger"><p class="callout-title">Danger</p></div>'),
        ("> [!a]- *b*\n> c", '<summary class="callout-title"><em>b</em></summary><p>c</p></details>'),
        ("> [!a]+\n> > b", 'open=""><summary class="callout-title">A</summary><blockquote><p>b</p></blockquote>'),
        ("a[^1]\n\n[^1]: Heard", 'class="footnote-item"><p>Heard'),
        ("".join(f"{'  ' * depth}- {depth}\n" for depth in range(15)), "<li>14</li>"),
    ],
)
def test_what_obsidian_writes(text, expected):
    assert expected in html(text)


def test_a_picture_takes_the_place_of_its_embed():
    assert with_picture("a ![[maps/Inn.png|300]] b", "inn.png", "/p/") == "a ![](/p/) b"
    assert with_picture("a ![[Inn.png]]", "crypt.png", "/p/") == "a ![[Inn.png]]\n\n![](/p/)"


@pytest.mark.parametrize(
    "text",
    [
        "[a]: /" + "x" * 25000 + "\n\n" + "[a] " * 6200,
        '[a]: / "' + "&" * 5000 + '"\n\n' + "![a]" * 1000,
        ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 30,
        "|a" * 100 + "\n" + "|-" * 100 + "\n" + "a\n" * 100,
        "> a\n> ```\nb\n" * 4000,
        "> ```\nb\n" * 300 + ">\n" * 20000,
        "![" * 25000,
        ">" * 100 + "a",
    ],
    ids=["address", "title", "tables", "short table", "quotations", "long quotation", "brackets", "deep"],
)
def test_what_would_cost_too_much_is_shown_as_typed(text):
    shown = page_for_players(f"[[The vampire|A stranger]]\n\n{text}")
    assert "too complicated" in shown
    assert plain_text(shown) == " ".join(["A stranger", *text.split()])


@pytest.mark.parametrize(
    ("start", "piece"),
    [("", "- [ ] Ask the **reeve** of [[Saltwick]]\n"), ("|a|b|c|d|\n|-|:-:|-|-|\n", "| 12 | Axe | 1d8 | 15 |\n")],
)
def test_an_ordinary_page_of_the_greatest_length_is_formatted(start, piece):
    assert "too complicated" not in page_for_players((start + piece * 5000)[:50_000])

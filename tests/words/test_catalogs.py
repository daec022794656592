"""The catalogs are whole and up to date, and nothing is said but through them."""

import gettext
import io
import pickle
import re
import shutil
from string import ascii_lowercase

import catalogs
import pytest
from chat import PEOPLE, Chat
from click.testing import CliRunner
from own_views.kuhn import KuhnPoker
from support import played_out, racing, write_catalog

from tabletop_rules import IllegalEvent, Match, UsageError, catalog, create, text
from tabletop_rules.cli import main
from tabletop_rules.machines.black_cat import Run
from tabletop_rules.text._language import TYPED
from tabletop_rules.text._patterns import _alternatives

STALE = "Run: python tools/generate.py"
LANGUAGES = sorted(catalogs.LOCALE.glob("*/LC_MESSAGES/*.po"))
#: Values that a translation may use in place of the English one's.
SPARE = {"ask {item}": "the_item", "The hidden card is {card}.": "name"}
EVERY_VARIANT = {
    "black-cat": ["moved-hats=3", "fewer-hats=4", "play-off", "extra-cheese"],
    "blame-the-cat": ["six-each", "reshuffle", "one-way-trade", "turn-limit=60"],
}


def keys(messages):
    return {(message.context, message.id) for message in messages if message.id}


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def blanks(words):
    return set(re.findall(r"\{([\w.]+)", words))


@pytest.mark.slow
def test_the_template_has_the_messages_of_the_code():
    assert keys(catalogs.read(catalogs.TEMPLATE)) == keys(catalogs.template()), STALE


@pytest.mark.parametrize("path", LANGUAGES, ids=lambda path: path.parts[-3])
def test_a_language_has_every_message_and_is_compiled(path):
    messages = catalogs.read(path)
    assert keys(messages) == keys(catalogs.read(catalogs.TEMPLATE)), STALE
    assert [m.id for m in messages if m.id and (m.fuzzy or not all(forms(m.string)))] == []
    fresh, kept = [
        gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}
        for data in (catalogs.compiled(messages), path.with_suffix(".mo").read_bytes())
    ]
    assert fresh == kept, STALE


@pytest.mark.parametrize("path", LANGUAGES, ids=lambda path: path.parts[-3])
def test_a_translation_has_only_the_blanks_that_it_is_given(path):
    for message in filter(lambda message: message.id, catalogs.read(path)):
        english = forms(message.id)[-1]
        given = blanks(english) | {
            SPARE.get(english),
            "suit" if message.context == "a card" else None,
        }
        for words in forms(message.string):
            assert blanks(words) <= given, message.id
            if message.context == TYPED:
                assert all(blanks(each) == blanks(english) for each in _alternatives(words))


def made_up(words):
    """In Georgian letters, but for its blanks."""
    letters = str.maketrans(ascii_lowercase, "".join(map(chr, range(0x10D0, 0x10D0 + 26))))
    parts = re.split(r"(\{.*?\})", words.replace("{letter}", " {suit}"))
    return "".join(p if p.startswith("{") else p.lower().translate(letters) for p in parts)


@pytest.fixture
def xx(tmp_path, monkeypatch):
    every = keys(catalogs.read(catalogs.TEMPLATE))
    translated = {key: tuple(map(made_up, forms(key[1]))) for key in every}
    write_catalog(tmp_path, "xx", {key: w if len(w) > 1 else w[0] for key, w in translated.items()})
    monkeypatch.setenv("TABLETOP_TRANSLATIONS", str(tmp_path))


def english_in(said):
    """The Latin words in a text, but for people's names, rule ids and the offers of languages."""
    said = re.sub(r"For English, say '[^']*'|Für Deutsch sag '[^']*'| xx'|B(T)?C-V?\d", "", said)
    return set(re.findall("[A-Za-z]{2,}", said)) - {*PEOPLE, "Bot"}


@pytest.mark.parametrize("name", EVERY_VARIANT)
@pytest.mark.parametrize("varied", [False, True])
@pytest.mark.parametrize("code", ["de", "xx"])
def test_a_game_is_told_and_typed_in_a_language_with_no_english_left(xx, name, varied, code):
    game = create(name, variants=EVERY_VARIANT[name] if varied else ())
    said = [text.how_to_play(game, language=code), text.title(game, language=code)]
    for seed in range(3):
        whole = played_out(game, seed)
        for viewer in (None, *range(game.seats)):
            feed = whole.feed(viewer)
            said += [text.describe(whole, each, viewer=viewer, language=code) for each in feed]
        feed = whole.feed()
        for at in range(1, len(feed)):
            said += [frame.picture for frame in text.frames(whole, feed[:at], language=code)]
        steps = [step for step in whole.steps() if isinstance(step.seat, int)]
        for at in range(0, len(whole.entries), 3):
            match = whole.fork(at)
            for seat in range(game.seats):
                said += [text.describe(match, match.view(seat), language=code)]
                said += [text.hint(match, seat, language=code)]
                events = match.legal(seat)[::7]
                for event, parts in zip(
                    events, text.commands(match, events, language=code), strict=True
                ):
                    said.append(" ".join(parts))
                    assert text.parse(match, seat, said[-1], language=code) == event
                refusals = [game.check(match.state, seat, step.event) for step in steps[:12]]
                said += [text.describe(match, each, language=code) for each in refusals if each]
    english = english_in("\n".join(said))
    assert english == set() if code == "xx" else not english & {"the", "You", "is", "of", "and"}


@pytest.mark.parametrize("name", EVERY_VARIANT)
def test_no_english_is_left_in_the_terminal(xx, name):
    lines = ["?", "junk", made_up("help"), "cover", "1", "draw", "lay out", "1", "2", "3"] * 3
    arguments = ["play", name, "--language", "xx", "--seed", "1", "--name", "Ann", "--name", "Bo"]
    shown = CliRunner().invoke(main, arguments, "\n".join(lines), catch_exceptions=False).stdout
    assert english_in(re.sub("> .*", "", shown)) == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_VARIANT)
def test_no_english_is_left_in_chat(xx, name):
    chat, said = Chat("sqlite://", language="xx", pace=0), []
    chat.language = "xx"
    commands = "help|rules|rules 99|look|score|new|new chess|junk|deadline|deadline 1|seat|kick"
    commands += "|kick Zed|bot clever|no bot|variant junk|language junk|resume|join|join 0|rematch"
    commands += (
        "|variant moved-hats|variant moved-hats 9|variant reshuffle=1|@1.0000000000000000.join"
    )

    def everyone_tries_everything():
        for line in commands.split("|"):
            for user, room, admin in [("Ann", "r", True), ("Ann", None, False), ("Io", "r", False)]:
                if not (user == "Io" and line.startswith("join")) and not (
                    line == "rematch" and user == "Ann"
                ):
                    said.extend(chat.say(user, line, room, admin=admin))

    everyone_tries_everything()
    chat.say("Ann", f"new {name} {' '.join(EVERY_VARIANT[name])}")
    everyone_tries_everything()
    for user, line in [*[(user, "join") for user in PEOPLE[1:4]], ("Ann", "start")]:
        assert not chat.say(user, line)
    everyone_tries_everything()
    for user, line in [("Bo", "pause"), ("Bo", "leave"), ("Bo", "join"), ("Bo", "resume")]:
        assert not chat.say(user, made_up(line))
    chat.wait(130, 10)
    while not chat.match().outcome:
        chat.play_one()
    everyone_tries_everything()
    said += [message for _, message in chat.log]
    assert (
        english_in("\n".join(m.text + " ".join(b.label for b in m.buttons) for m in said)) == set()
    )


@pytest.mark.parametrize("name", EVERY_VARIANT)
@pytest.mark.parametrize("code", ["en", "de"])
def test_how_to_play_is_under_200_words_and_each_variant_adds_to_it(name, code):
    plain = text.how_to_play(create(name), language=code)
    assert len(EVERY_VARIANT[name]) == len(catalog.variants(type(create(name))))
    varied = text.how_to_play(create(name, variants=EVERY_VARIANT[name]), language=code)
    assert len(varied.split()) < 200
    assert varied.count("\n\n") == plain.count("\n\n") + 4
    assert not re.search("BC-|BTC-|Ruling", varied)


def test_a_game_brings_its_own_catalog_and_what_it_lacks_stays_english(tmp_path, monkeypatch):
    words = {"bet": "setzen", "Kuhn poker": "Kuhn-Poker", "That card is not in the deck.": "Weg."}
    write_catalog(tmp_path, "de", {(None, id): each for id, each in words.items()})
    monkeypatch.setattr(KuhnPoker, "translations", tmp_path)
    match = Match(KuhnPoker())
    assert text.hint(match, 0, language="de") == "Type 'pass' or 'bet'."  # It lacks one of them.
    assert text.parse(match, 0, "Setzen, bitte!", language="de") == match.legal(0)[1]
    assert text.title(KuhnPoker, language="de_CH") == "Kuhn-Poker"
    assert text.hint(match, 0, language="fr") == text.hint(match, 0)


def test_a_translators_slip_falls_back_to_english(tmp_path, monkeypatch):
    slips = {
        (None, "Type {examples}."): "Tapez {exemples}.",
        (None, "Run to one of the {rules.hats} hats."): "{rules.__class__}",
        (TYPED, "[run] [to] [hat] {hat}"): "(chapeau {hat}",
        (TYPED, "move [hat] {hat} [to [place]] {place}"): "bouge {chapeau}",
    }
    write_catalog(tmp_path, "fr", slips)
    monkeypatch.setenv("TABLETOP_TRANSLATIONS", str(tmp_path))
    match = racing()
    assert text.languages() == ("en", "de", "fr")
    assert "For fr, say 'language fr'" in Chat("sqlite://").answer("Ann", "help")
    assert text.hint(match, 1, language="fr") == text.hint(match, 1)
    refusal = match.game.check(match.state, 1, Run(9))
    assert text.describe(match, refusal, language="fr") == str(refusal)
    assert text.parse(match, 1, "hat 2", language="fr") == Run(1)
    with pytest.raises(text.NotUnderstood):
        text.parse(match, 0, "bouge 1", language="fr")


def test_a_bad_code_or_catalog_gets_a_clear_error(tmp_path, monkeypatch):
    for code in ("../de", "", None, "German!"):
        with pytest.raises(UsageError, match="such as 'de'"):
            text.title(create("black-cat"), language=code)
    (tmp_path / "fr" / "LC_MESSAGES").mkdir(parents=True)
    shutil.copy(catalogs.TEMPLATE, tmp_path / "fr" / "LC_MESSAGES" / "text.mo")
    monkeypatch.setenv("TABLETOP_TRANSLATIONS", str(tmp_path))
    with pytest.raises(UsageError, match=r"text\.mo cannot be read"):
        text.hint(racing(), 1, language="fr")


def test_a_refusal_has_its_id_and_values_also_after_a_pickle():
    match = racing()
    refusal = pickle.loads(pickle.dumps(match.game.check(match.state, 1, Run(9))))
    assert (refusal.message_id, refusal.values) == (
        "Run to one of the {rules.hats} hats.",
        {"rules.hats": 5},
    )
    assert text.describe(match, refusal, language="de") == "Lauf zu einem der 5 Hüte. (BC-8)"
    assert (
        text.describe(match, IllegalEvent("X-1", "No {way}."), language="de") == "No {way}. (X-1)"
    )

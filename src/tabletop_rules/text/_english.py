"""Enough English grammar to make sentences of the names that a game declares."""

import re

_VERBS = {"be": "is", "have": "has", "do": "does", "go": "goes", "undo": "undoes", "veto": "vetoes"}
_TO_YOU = {third: plain for plain, third in _VERBS.items()} | {"is": "are", "was": "were"}
_NOUNS = {"dice": "die", "lives": "life", "men": "man", "mice": "mouse", "wolves": "wolf"}
_HISSING = ("ss", "sh", "ch", "x", "zz")
#: These end as plurals do, or as none do.
_SINGULARS = ("ss", "us", "is")
_WITH_IE = ("dies", "lies", "ties", "vies", "cookies", "pies", "zombies")
_SUBJECT = re.compile(r"\{\w+\} ([a-z]+)\b(.*)")
#: What may refer to the subject again, or be a second verb.
_MORE_OF_IT = re.compile(r"\b(and|or|but|then|their|them|they|themselves)\b|, \w+s\b")
_ADVERBS = ("always", "sometimes", "perhaps", "thus", "afterwards", "nevertheless", "besides")
_ONE_EACH = (
    "scores",
    "totals",
    "stakes",
    "bets",
    "bids",
    "positions",
    "sides",
    "hands",
    "cups",
    "roles",
)
_SUPERLATIVE = re.compile(r"(most|least|first|last|best|[a-z]{3,}est)\b")


def third_person(verb: str) -> str:
    """Of `end turn`, `ends turn`."""
    word, space, rest = verb.partition(" ")
    if word in _VERBS:
        word = _VERBS[word]
    elif word.endswith((*_HISSING, "s")):
        word += "es"
    else:
        word = re.sub(r"(?<=[^aeiou])y$", "ie", word) + "s"
    return word + space + rest


def is_plural(noun: str) -> bool:
    last = noun.rpartition(" ")[2]
    return last in _NOUNS or (last.endswith("s") and not last.endswith(_SINGULARS))


def singular(noun: str) -> str:
    before, space, word = noun.rpartition(" ")
    return before + space + (_NOUNS.get(word) or _without_s(word))


def _without_s(word: str) -> str:
    if word.endswith("ies") and word not in _WITH_IE:
        return word[:-3] + "y"
    if word.endswith("es") and word[:-2].endswith((*_HISSING, "focus", "bonus")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(_SINGULARS) else word


def of_one_seat(label: str) -> str:
    """A field such as `scores` has a score for each seat, but `points` has points."""
    return singular(label) if label.rpartition(" ")[2] in _ONE_EACH else label


def counted(count: int, plural: str) -> str:
    return f"{count} {singular(plural) if count == 1 else plural}"


def with_article(noun: str, *, is_the_only: bool = False) -> str:
    if is_the_only:
        return f"the {noun}"
    starts_open = re.match(r"[aeiouAEIOU]|8|1[18]$", noun) and not re.match("one|uni", noun)
    return f"{'an' if starts_open else 'a'} {noun}"


def as_a_place(label: str) -> str:
    """A label such as `played` or `for sale` is no noun."""
    if re.match(r"(for|in|on|to|out) ", label):
        return f"'{label}' pile"
    is_a_participle = re.fullmatch(r"\w+[^e]ed|kept|held|bought|won|lost|taken|drawn|shown", label)
    return f"{label} pile" if is_a_participle and label not in ("shed", "sled") else label


def to_you(sentence: str) -> str | None:
    """A sentence that begins with a slot and its verb, as it is said to that person, if safe."""
    found = _SUBJECT.fullmatch(sentence)
    if not found or _MORE_OF_IT.search(found[2]) or found[1] in _ADVERBS:
        return None
    if sentence.count(sentence.partition(" ")[0]) > 1:
        return None
    verb = found[1]
    if not verb.endswith(("s", "ed")):
        return None
    return f"You {_TO_YOU.get(verb) or _without_s(verb)}{found[2]}"


def is_an_object(slot: str, sentence: str) -> bool:
    """Whether no verb agrees with that slot, as far as can be told, so that "you" can fill it."""
    is_before_the_end = rf"\w \{{{slot}\}}(?:[.!?]?$| an? )"
    return sentence.count(f"{{{slot}}}") == 1 and bool(re.search(is_before_the_end, sentence))


def manner(reason: str) -> str | None:
    """How one wins for that reason, if that can be said: `with a line`, `on points`."""
    if re.fullmatch(r"last( \w+)? (in|left|standing|alive)", reason):
        return f"as the {reason}"
    if _SUPERLATIVE.match(reason) and not re.search("ed$|ing$| to ", reason):
        return f"with the {reason}"
    if re.fullmatch(r"no (cards|tiles)( left)?", reason):
        return f"with {reason}"
    if re.fullmatch(r"(three|four|five|six) in a (row|line)", reason):
        return f"with {reason}"
    if reason in ("points", "score", "time"):
        return f"on {reason}"
    if reason in ("line", "row", "pair", "majority", "connection", "checkmate", "knockout"):
        return f"with {with_article(reason)}"
    return None


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]

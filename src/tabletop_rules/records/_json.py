"""JSON as people save it, within the limits; and JSON as we write it."""

import json
import math
import re
from collections.abc import Iterator, Mapping

from ..core._errors import RecordError, brief

MAX_BYTES = 32 * 2**20
MAX_EVENTS = 100_000
MAX_NESTING = 32
MAX_NAME = 128
#: For its lists and objects alone, which take so many bytes each at the least.
MAX_MEMORY = 10**9
_EMPTY = 64
_LIST = 96
_OBJECT = 192

TOO_LARGE = f"the record is larger than the limit of {MAX_BYTES // 2**20} MB"
TOO_LONG = f"a record holds at most {MAX_EVENTS:,} events"
TOO_MANY = "the record has more lists and objects than fit in the limit of 1 GB"
_TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING}"
_SURROGATE = re.compile("[\ud800-\udfff]")
# JSON allows these raw, but editors break lines at them and terminals obey them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")
#: A long text is worked on so many characters at a time, so that it does not swell in memory.
_SLICE = 2**16
#: With so many commas and brackets, a text is slow to parse, so its limits are checked first.
_CROWDED = 1_000_000
_NO_SPACES = str.maketrans("", "", " \t\r\n")
_BRACKETS_ONLY = bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b"[]{}"))
_OUT_OF_RANGE = "", "the number is out of range"
_LISTS = (list, tuple)
_CONTAINERS = (*_LISTS, dict, Mapping)
_encode = json.JSONEncoder(ensure_ascii=False).encode


class _Repeated(str):
    """Stands in for an object that repeats this key, until `check_plain` finds its place."""


def _object(pairs: list[tuple[str, object]]) -> object:
    data = dict(pairs)
    if len(data) == len(pairs):
        return data
    seen = set()
    for key, _ in pairs:
        if key in seen:
            break
        seen.add(key)
    return _Repeated(key)


def decode(text: object) -> object:
    """The data in `text`, which is a string, or bytes in UTF-8, UTF-16 or UTF-32."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"a record is text or bytes, not {type(text).__name__}")
    if len(text) > MAX_BYTES or (isinstance(text, str) and size(text) > MAX_BYTES):
        raise RecordError(TOO_LARGE)
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        if sum(map(text.count, ",[{")) > _CROWDED:
            _check_outline(text)
        return json.loads(text.lstrip("\ufeff"), object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        raise RecordError(f"byte {error.start}: not {error.encoding}; save it as UTF-8") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"{place}: broken JSON: {_cause(error)}") from None
    except RecordError:
        raise
    except RecursionError:
        raise RecordError(f"the record is {_TOO_DEEP}") from None
    except ValueError:
        raise RecordError("the record has a number with too many digits") from None


def memory_of(text: str) -> int:
    """The bytes that the lists and objects in JSON take at the least, once they are loaded."""
    return sum(map(_memory_of_outline, _outside_strings(text)))


def _memory_of_outline(outline: str) -> int:
    bare = outline.translate(_NO_SPACES)
    empty_lists = bare.count("[]")
    empty_objects = bare.count("{}")
    lists = bare.count("[") - empty_lists
    objects = bare.count("{") - empty_objects
    return _EMPTY * (empty_lists + empty_objects) + _LIST * lists + _OBJECT * objects


def _outside_strings(text: str) -> Iterator[str]:
    text = text.replace("\\\\", "").replace('\\"', "")
    quotes = 0
    for start in range(0, len(text), _SLICE):
        parts = text[start : start + _SLICE].split('"')
        yield "".join(parts[quotes % 2 :: 2])
        quotes += len(parts) - 1


def _check_outline(text: str) -> None:
    """Refuse what its commas and brackets alone put past a limit."""
    outside = "".join(_outside_strings(text))
    if _memory_of_outline(outside) > MAX_MEMORY:
        raise RecordError(TOO_MANY)
    outline = outside.encode("ascii", "ignore")
    brackets = outline.translate(*_BRACKETS_ONLY)
    # As we write it, a space follows each comma and colon, and a value has at least one character.
    commas = outline.count(b",")
    plain_values = max(0, commas - brackets.count(b"["))
    if len(brackets) + 2 * (commas + outline.count(b":")) + plain_values > MAX_BYTES:
        raise RecordError(f"{TOO_LARGE}, once it is saved")
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets:
        raise RecordError(f"the record is {_TOO_DEEP}")


def _cause(error: json.JSONDecodeError) -> str:
    """The usual slips by name, and any other in the parser's words."""
    before = error.doc[: error.pos].rstrip()
    after = error.doc[error.pos :]
    if not after.strip():
        return "it stops too soon" if before else "it is empty"
    if not before and re.fullmatch(r"[^\n{]{1,4096}\.json", after):
        return "this is a file's name; pass the text that is in the file"
    if after.startswith(("//", "/*", "#")):
        return "comments are not allowed; use a note"
    if after.startswith("```"):
        return "remove the Markdown fence"
    if before.endswith(",") and after[0] in "]}":
        return "remove the comma before this bracket"
    return error.msg


def encode(data: object) -> str:
    """`data` on one line."""
    text = _encode(data)
    if not _UNSAFE.search(text):
        return text
    parts = []
    length = 0
    for start in range(0, len(text), _SLICE):
        parts.append(_escaped(text[start : start + _SLICE]))
        length += len(parts[-1])
        if length > MAX_BYTES:
            raise RecordError(TOO_LARGE)
    return "".join(parts)


def _escaped(text: str) -> str:
    for unsafe in set(_UNSAFE.findall(text)):
        text = text.replace(unsafe, f"\\u{ord(unsafe):04x}")
    return text


def size(text: str) -> int:
    """The length of `text` in UTF-8."""
    return len(text) if text.isascii() else len(text.encode(errors="surrogatepass"))


def check_plain(data: object, place: str = "", depth: int = 1) -> None:
    """Raise `RecordError` unless `data`, found at that place and depth, is sound JSON."""
    if fault := _fault(data, depth):
        path, cause = fault
        raise RecordError(f"{(place + path).lstrip('.') or 'the record'}: {cause}")


def _is_text(text: str) -> bool:
    return text.isascii() or not _SURROGATE.search(text)


def _fault(data: object, depth: int) -> tuple[str, str] | None:
    """The path to the first thing wrong, and what it is."""
    if isinstance(data, float):
        return None if math.isfinite(data) else _OUT_OF_RANGE
    if isinstance(data, int):
        return None if data.bit_length() <= 1024 else _OUT_OF_RANGE
    if isinstance(data, str):
        if isinstance(data, _Repeated):
            return "", f"the key {brief(str(data))} is repeated"
        return None if _is_text(data) else ("", "the text is not valid Unicode")
    if data is None:
        return None
    if not isinstance(data, _CONTAINERS):
        return "", f"a {type(data).__name__} is not JSON data"
    if depth > MAX_NESTING:
        return "", _TOO_DEEP
    if isinstance(data, _LISTS):
        for index, item in enumerate(data):
            if fault := _fault(item, depth + 1):
                return f"[{index}]{fault[0]}", fault[1]
        return None
    for key, item in data.items():
        if not (isinstance(key, str) and (key.isascii() or _is_text(key))):
            return "", f"the key {brief(key)} is not valid text"
        if fault := _fault(item, depth + 1):
            step = f".{key}" if key.isidentifier() and len(key) < 30 else f"[{brief(key)}]"
            return step + fault[0], fault[1]
    return None

"""The artwork of Black Cat. Each thing is SVG, drawn around (0, 0)."""

from functools import cache, lru_cache

from ._rules import Item

INK = "#2b2233"


def inked(art: str, width: float = 3) -> str:
    """With an outline, on one line."""
    return (
        f'<g stroke="{INK}" stroke-width="{width}" stroke-linejoin="round" '
        f'stroke-linecap="round">{" ".join(art.split())}</g>'
    )


@lru_cache(maxsize=1024)
def placed(art: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{art}</g>'


HAT = inked("""
    <ellipse cy="40" rx="63" ry="17" fill="#24202b"/>
    <path d="M-44 36L-49-44H49L44 36Q0 54-44 36Z" fill="#35303f"/>
    <path d="M-45 16Q0 34 45 16L44 36Q0 54-44 36Z" fill="#d9463e"/>
    <ellipse cy="-44" rx="49" ry="12" fill="#4b4559"/>
    <path d="M-34-24L-32 8" stroke="#7b7490" stroke-width="6"/>
""")
TIPPED_HAT = f'<g transform="rotate(-7)">{HAT}</g>'

ITEMS = {
    Item.LARGE_CHEESE: inked("""
        <path d="M-52-14V20C-52 34-28 44-4 44L0 14 40 36Q52 29 52 20V-14Z" fill="#f6b62c"/>
        <path d="M-4 10L2-14 40 2V36L2 20-4 44Z" fill="#ffe9a3"/><path d="M2-14V20"/>
        <path d="M2-14L-4 10C-30 10-52 0-52-14S-28-38 0-38 52-28 52-14Q52-5 40 2Z" fill="#ffd95a"/>
        <g fill="#d98f14" stroke="none"><ellipse cx="-36" cy="16" rx="7" ry="8"/>
        <circle cx="-18" cy="29" r="6"/><ellipse cx="-22" cy="-17" rx="10" ry="5"/>
        <ellipse cx="22" cy="-24" rx="8" ry="4"/><circle cx="16" cy="8" r="5"/>
        <circle cx="30" cy="20" r="4"/></g>
    """),
    Item.SMALL_CHEESE: inked("""
        <path d="M-30 16L16-8Q27-2 30 10Z" fill="#fff3bd"/>
        <path d="M-30 16L30 10V36L-30 42Z" fill="#ffe27d"/>
        <g fill="#dfa829" stroke="none"><circle cx="-16" cy="29" r="5"/>
        <circle cx="4" cy="22" r="4"/><circle cx="18" cy="28" r="5"/></g>
    """),
    Item.CHOCOLATE: inked("""
        <g transform="translate(0 4) rotate(14)">
        <path d="M-28-42H8A9 9 0 0 0 18-33 9 9 0 0 0 28-24V36H-28Z" fill="#6b3a1e"/>
        <g fill="#96582f" stroke="none"><rect x="-23" y="-37" width="20" height="16" rx="2"/>
        <rect x="-23" y="-16" width="20" height="16" rx="2"/>
        <rect x="3" y="-16" width="20" height="16" rx="2"/></g>
        <path d="M-31 2L-18 7-6 1 7 7 19 1 31 6V16H-31Z" fill="#e8eaf0"/>
        <path d="M-31 15H31V39H-31Z" fill="#3f6fd1"/>
        <ellipse cy="27" rx="14" ry="6" fill="#ffd95a" stroke="none"/></g>
    """),
    Item.BACON: "".join(
        placed(
            inked("""
                <g transform="rotate(-14)">
                <path d="M-48-12q12-11 24 0t24 0 24 0 24 0v27q-12 11-24 0t-24 0-24 0-24 0Z"
                fill="#d4524c"/>
                <path d="M-45-2q10-8 21 1t24 0 24 0 21 2" fill="none" stroke="#ffe0d2"
                stroke-width="7" stroke-linecap="butt"/></g>
            """),
            *at,
        )
        for at in [(-3, -10), (3, 21)]
    ),
    Item.BLACK_CAT: inked("""
        <path d="M20 38Q52 40 44 6" fill="none" stroke="#15121a" stroke-width="10"/>
        <path d="M-26 44Q-32 4 0-2 32 4 26 44Z" fill="#15121a"/>
        <path d="M-30-14L-31-48-11-35Q0-38 11-35L31-48 30-14Q28 12 0 12T-30-14Z" fill="#15121a"/>
        <g stroke="none"><path d="M-23-22L-5-16Q-16-2-23-22ZM23-22L5-16Q16-2 23-22Z"
        fill="#c6f24e"/><path d="M-15-20h3v9h-3ZM12-20h3v9h-3Z" fill="#15121a"/>
        <path d="M-4-7H4L0-2Z" fill="#f29bb0"/><path d="M-8 2h5l-2 6ZM8 2h-5l2 6Z" fill="#fff"/></g>
        <path d="M-16-3L-42-6M-16 0L-40 6M16-3L42-6M16 0L40 6" stroke="#8f889c" stroke-width="2"/>
    """),
}

CAT_FACE = inked("""
    <path d="M-42-6L-44-48-16-31Q0-35 16-31L44-48 42-6Q52 38 0 40-52 38-42-6Z" fill="#4b4559"/>
    <g stroke="none"><path d="M-38-38L-24-29-37-18ZM38-38L24-29 37-18Z" fill="#f29bb0"/>
    <ellipse cy="21" rx="20" ry="15" fill="#fff"/>
    <ellipse cx="-18" cy="-3" rx="11" ry="12" fill="#ffe066"/>
    <ellipse cx="18" cy="-3" rx="11" ry="12" fill="#ffe066"/>
    <path d="M-17-12a5 9 0 0 1 0 18 5 9 0 0 1 0-18M19-12a5 9 0 0 1 0 18 5 9 0 0 1 0-18"
    fill="#15121a"/><circle cx="-19" cy="-7" r="2.5" fill="#fff"/>
    <circle cx="17" cy="-7" r="2.5" fill="#fff"/><path d="M-6 11H6L0 18Z" fill="#e8708f"/></g>
    <path d="M-11 23Q-5 29 0 20 5 29 11 23M-26 16L-49 12M-26 21L-48 26M26 16L49 12M26 21L48 26"
    fill="none" stroke-width="2"/>
""")
CAT = inked("""
        <path d="M-40 62Q-92 62-76 6" fill="none" stroke-width="17"/>
        <path d="M-40 62Q-92 62-76 6" fill="none" stroke="#4b4559" stroke-width="11"/>
        <path d="M-50 72Q-54 4 0 4T50 72Z" fill="#4b4559"/>
        <path d="M-22 72Q-24 24 0 24T22 72Z" fill="#fff"/>
        <path d="M0 32L-19 22V43ZM0 32L19 22V43Z" fill="#d9463e"/>
        <circle cy="32" r="5" fill="#d9463e"/>
        <ellipse cx="-32" cy="72" rx="18" ry="11" fill="#fff"/>
        <ellipse cx="32" cy="72" rx="18" ry="11" fill="#fff"/>
    """) + placed(CAT_FACE, 0, -22, 1.15)

_STAR = "M0-11L3-4 11-3 5 2 7 10 0 6-7 10-5 2-11-3-3-4Z"
#: Each mouse's fur, and the sign on its tummy for those who cannot tell the colours apart.
_MICE = (
    ("#5cbf60", "M0-10L10 8H-10Z"),
    ("#a47be0", _STAR),
    ("#ef5a52", "M0 10C-18-2-7-15 0-5 7-15 18-2 0 10Z"),
    ("#ffd93d", "M0-9a9 9 0 0 1 0 18 9 9 0 0 1 0-18Z"),
    ("#a3a7b0", "M-8-8H8V8H-8Z"),
    ("#55a4f0", "M0-11L9 0 0 11-9 0Z"),
    ("#ff9838", "M-3-10H3V-3H10V3H3V10H-3V3H-10V-3H-3Z"),
    ("#ffffff", "M4-10A10 10 0 1 0 9 6 10 10 0 0 1 4-10Z"),
)


@cache
def mouse(seat: int) -> str:
    fur, sign = _MICE[seat - 1]
    return inked(
        f"""
        <path d="M16 36Q44 40 36 20T42 4" fill="none"/>
        <g fill="{fur}"><path d="M-22 40Q-28 0 0-2 28 0 22 40Z"/>
        <circle cx="-21" cy="-30" r="15"/><circle cx="21" cy="-30" r="15"/>
        <path d="M-22-14Q-22-33 0-33T22-14Q20 2 0 7-20 2-22-14Z"/></g>
        <g fill="#ffc4cf"><ellipse cx="-14" cy="41" rx="9" ry="4"/>
        <ellipse cx="14" cy="41" rx="9" ry="4"/></g>
        <g stroke="none"><circle cx="-24" cy="-33" r="8" fill="#ffc4cf"/>
        <circle cx="24" cy="-33" r="8" fill="#ffc4cf"/><circle cy="24" r="14" fill="#fff8ea"/>
        <g fill="{INK}"><circle cx="-8" cy="-15" r="5"/><circle cx="8" cy="-15" r="5"/>
        <circle cy="-4" r="3.5"/><path transform="translate(0 24)" d="{sign}"/></g>
        <path d="M-10-18h3v3h-3ZM6-18h3v3h-3Z" fill="#fff"/></g>
        <path d="M-9-4L-30-6M-9-2L-28 3M9-4L30-6M9-2L28 3" stroke-width="1.5"/>
        """,
        2.5,
    )


BIT = (
    f'<path d="M-12 8V-1L7-10 12-3V8Z" fill="#ffd23f" stroke="{INK}" stroke-width="2"/>'
    '<circle cx="3" cy="2" r="3" fill="#d98f14"/>'
)
PLATE = inked('<ellipse rx="84" ry="15" fill="#fff"/><ellipse rx="62" ry="8" fill="#dfe9f5"/>')
BUBBLE = inked("""
    <path d="M-76-66H76Q104-66 104-38V38Q104 66 76 66H-76Q-104 66-104 38V24L-134 16-104-2V-38
    Q-104-66-76-66Z" fill="#fff"/>
""")
QUESTION = (
    '<path d="M-16-20C-16-44 20-44 18-20 16-6 0-8 0 12M0 34v1" fill="none" stroke="#d9463e" '
    'stroke-width="12" stroke-linecap="round"/>'
)
EYES = inked("""
    <ellipse cx="-30" rx="27" ry="34" fill="#fff"/><ellipse cx="30" rx="27" ry="34" fill="#fff"/>
    <circle cx="-27" cy="14" r="14" fill="#2b2233"/><circle cx="33" cy="14" r="14" fill="#2b2233"/>
    <circle cx="-32" cy="9" r="5" fill="#fff"/><circle cx="28" cy="9" r="5" fill="#fff"/>
""")
TICK = inked(
    '<circle r="19" fill="#2e9446"/><path d="M-9 0L-2 8 10-7" fill="none" stroke="#fff" '
    'stroke-width="6"/>'
)
CROSS = inked(
    '<circle r="19" fill="#c9342c"/><path d="M-7-7L7 7M7-7L-7 7" stroke="#fff" stroke-width="6"/>'
)
CROWN = inked('<path d="M-24 14L-28-14-13-2 0-20 13-2 28-14 24 14Z" fill="#ffc928"/>')
_DOWN = inked('<path d="M-9-24H9V-2H20L0 22-20-2H-9Z" fill="#2e9446"/>', 2)
_KEY = inked('<rect x="-68" y="-46" width="136" height="92" rx="20" fill="#fff"/>')
#: What the cat presses to put the hats on, and to take them off.
COVER = _KEY + placed(HAT, -22, 0, 0.6) + placed(_DOWN, 40, 0)
LIFT = _KEY + placed(HAT, -22, 0, 0.6) + f'<g transform="translate(40) scale(1 -1)">{_DOWN}</g>'
TAG = inked('<rect x="-41" y="-54" width="82" height="108" rx="14" fill="#fffaf0"/>', 2)
#: Points at the viewer's own mouse.
POINTER = inked('<path d="M-7-16H7V-3H16L0 14-16-3H-7Z" fill="#1c64d1"/>', 2)


@cache
def room(height: float) -> str:
    """The wall, and the table that stands against it."""
    stripes = "".join(f"M{x} 0h30v176h-30Z" for x in range(15, 720, 60))
    planks = "".join(f"M0 {y}H720" for y in range(250, int(height), 84))
    return (
        f'<path d="M0 0H720V176H0Z" fill="#cfe8e4"/><path d="{stripes}" fill="#c1e0db"/>'
        f'<path d="M0 176H720V{height:g}H0Z" fill="#efcf9c"/>'
        f'<path d="{planks}" stroke="#e4be84" stroke-width="3"/>'
        '<path d="M0 176H720" stroke="#b98a4e" stroke-width="6"/>'
    )


def arrow(across: float) -> str:
    """From (0, 0), over and down to a point that far to the right."""
    path = f"M0 0C0-70 {across:g}-84 {across:g}-20"
    return (
        f'<path d="{path}" fill="none" stroke="#fff" stroke-width="17" stroke-linecap="round"/>'
        f'<path d="M{across - 22:g}-24h44l-22 32Z" fill="#1c64d1" stroke="#fff" stroke-width="3"/>'
        f'<path d="{path}" fill="none" stroke="#1c64d1" stroke-width="11"/>'
        '<circle r="21" fill="#1c64d1" stroke="#fff" stroke-width="3"/>'
    )

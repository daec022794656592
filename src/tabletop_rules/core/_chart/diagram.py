"""Mermaid state diagrams."""

import re
from collections.abc import Iterable, Mapping, Sequence

from .._frozen.values import R, T
from .chart import Chart

_KEYWORDS = re.compile(
    "accdescr|acctitle|as|class|classdef|click|default|direction|hide|href|note|"
    "root(_start|_end)?|scale|state|statediagram|style",
    re.IGNORECASE,
)


def diagram(chart: Chart[R, T]) -> str:
    """Each row's branches, in the order in which they are tried. A group's are drawn once."""
    arrows = []
    for row in chart.rows:
        for branch in row.branches:
            source = branch.group or row.group or row.phase
            label = row.label(branch)
            if branch.group:
                label = label.removeprefix(f"{row.event.type} ")
            arrow = source.name, branch.target.name, label
            if source is row.phase or arrow not in arrows:
                arrows.append(arrow)
    endings = [name for name, phase in chart.phases.items() if phase.final]
    return mermaid(list(chart.phases), chart.initial.name, arrows, endings, chart.groups)


def mermaid(
    states: Sequence[str],
    initial: str,
    arrows: Iterable[tuple[str, str, str]],
    endings: Iterable[str],
    groups: Mapping[str, Sequence[str]],
) -> str:
    """Each arrow is a source, a target and a label."""
    ids = _ids([*states, *groups])
    lines = [f'state "{_text(name)}" as {id}' for name, id in ids.items() if id != name]
    for group, members in groups.items():
        lines += [f"state {ids[group]} {{", *(f"  {ids[name]}" for name in members), "}"]
    lines.append(f"[*] --> {ids[initial]}")
    lines += [f"{ids[source]} --> {ids[to]}: {_text(label)}" for source, to, label in arrows]
    lines += [f"{ids[name]} --> [*]" for name in endings]
    return "\n  ".join(["stateDiagram-v2", *lines])


def _ids(names: Sequence[str]) -> dict[str, str]:
    """A name is its own id, if Mermaid can take it for one."""
    ids: dict[str, str] = {}
    for name in names:
        id = name
        if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name) or _KEYWORDS.fullmatch(name):
            id = "phase_" + re.sub("[^A-Za-z0-9]+", "_", name)
            while id in names or id in ids.values():
                id += "_"
        ids[name] = id
    return ids


def _text(words: str) -> str:
    return re.sub(r"[^\w \[\]!?,.:'()+=/-]", lambda found: f"#{ord(found[0])};", words)

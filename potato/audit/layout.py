"""A report for people: as plain text, and as one HTML file that needs nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

Report = Mapping[str, Any]
_ORDER = ("contradicted", "supported", "unresolved")
_ROWS_PRINTED = {"contradicted": None, "supported": 1, "unresolved": 0}
ALARM = "THE OWNER BELIEVES THIS"


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def text(report: Report) -> str:
    if report["newborn"]:
        return str(report["summary"])
    claims = [line for claim in _worst_first(report) for line in _claim_lines(claim)]
    mechanisms = [
        [
            each["name"],
            *(f"{each[key]:,}" for key in ("chances", "runs", "effects")),
            ("FLAGGED, " * each["flagged"] + each["state"])
            + (f". {each['reason']}" if each["state"] not in ("working", "idle") else ""),
        ]
        for each in report["mechanisms"]
    ]
    tables = [Table("Mechanisms", ("", "chances", "runs", "effects", ""), mechanisms), *_tables(report)]
    blocks = ["\n".join(["Claims", *claims]), *map(_aligned, tables), _distrust(report), report["summary"]]
    return "\n\n".join(filter(None, blocks))


def html(report: Report) -> str:
    from jinja2 import Environment, StrictUndefined

    source = files("potato.audit").joinpath("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(source)
    extras = {"claims": _worst_first(report), "tables": _tables(report), "distrust": _distrust(report)}
    return template.render({**report, **extras})


def _worst_first(report: Report) -> list[Report]:
    return sorted(report["claims"], key=lambda c: (not c["misplaced_belief"], _ORDER.index(c["verdict"])))


def _claim_lines(claim: Report) -> Iterable[str]:
    source = claim["source"] if claim["source"] == "core" else claim["key"]
    rated = f", rated {claim['rating']}" if claim["rating"] else ""
    alarm = f"  {ALARM}" * claim["misplaced_belief"]
    yield f'  {claim["verdict"]:<13} "{claim["text"]}" ({source}, {claim["locus"]}{rated}){alarm}'
    yield f"{'':<16}{claim['reason']}"
    # The HTML file and the JSON have every row.
    for row in claim["rows"][: _ROWS_PRINTED[claim["verdict"]]]:
        yield f"{'':<18}{row['table']} {row['id']}: {row['text']}"


def _tables(report: Report) -> list[Table]:
    def numbers(thing: Report, *keys: str) -> list[str]:
        return [f"{thing[key]:,}" for key in keys]

    def shares(thing: Report, *keys: str) -> list[str]:
        return ["-" if thing[key] is None else f"{thing[key]:.0%}" for key in keys]

    flow = ("writes", "merges", "evictions", "kept")
    stores = [
        [
            each["name"],
            *numbers(each, *flow),
            *shares(each, "retained"),
            "{least:.2f} / {median:.2f} / {most:.2f}".format(**each["confidence"])
            if each["confidence"]
            else "-",
        ]
        for each in report["stores"]
    ]
    voices = [
        [name, *numbers(each, "texts", "words"), *shares(each, "first_person", "taboo", "flowery")]
        for name in ("narrative", "replies")
        if (each := report["register"][name])
    ]
    upkeep = [[each["name"], *numbers(each, "runs", "effects")] for each in report["upkeep"]]
    tables = [
        Table(
            "Upkeep", ("", "runs", "effects"), upkeep, "These act only on a command, a finding or a breakage."
        ),
        Table("Stores", ("", *flow, "retained", "confidence: least / median / most"), stores),
        Table(
            "Register",
            ("", "texts", "words", "first person", "taboo", "flowery"),
            voices,
            report["register"]["remark"],
        ),
    ]
    if "replay" in report:
        replays = [
            [f"{each['store']}: {each['rule']}", *numbers(each, *flow, "settled"), *shares(each, "retained")]
            for each in report["replay"]
        ]
        note = "The first rule of each store is the one in use. The replay changed nothing."
        tables.append(Table("Replay", ("", *flow, "settled", "retained"), replays, note))
    return tables


def _distrust(report: Report) -> str:
    if not (tasks := report["untrusted_tasks"]):
        return ""
    return f"The model is not trusted to judge: {', '.join(tasks)}. Code and the owner decide those."


def _aligned(table: Table) -> str:
    """Numbers are set to the right. The first column is words, and so is a last one with no heading."""
    rows = [table.headings, *table.rows] if table.rows else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widths[-1:] = widths[-1:] if table.headings[-1] else [0]
    lines = (
        "  ".join(["", first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
        for first, *rest in rows
    )
    return "\n".join(filter(None, [table.title, *lines, table.note and f"  {table.note}"]))

"""From a paste to its lines and their cells, whether pipes, tabs, commas or semicolons part them."""

import csv
import re

from rules.common.roll_tables import markup
from rules.common.roll_tables.lines import DASH, Line, bare_range
from rules.common.roll_tables.report import Report, named

_SEPARATOR = re.compile(r"\t|(?<!\\)\|")
_RULE = re.compile(r"[-:=+_*|\s─│┼]*")
_BULLET = re.compile(r"\s*(?:[-*+–]\s|[•◦▪●‣·])\s*(?:\[[ xX]\] )?")
_HASHES = re.compile(r"\s*#{1,6} ")
_ALL_BOLD = re.compile(r"\s*(\*\*|__)[^*_]+\1:?\s*")
_DASH_AS_MARK = re.compile(rf"^([0-9]{{1,4}}){DASH}(?=\s\D)")
_NUMBER_WITH_COMMAS = re.compile(r"\s*[0-9]+(?:, ?[0-9]+)+[ :.)]")
_RUN_IN_HEADING = re.compile(r"([^0-9:][^:]{1,80}):\s(\(?0?1\b.*)")
_COLUMN_TITLE = re.compile(
    r"rolls?|die|dice|range|[0-9]*d[0-9%]+|results?|names?|text|entry|outcome|description|weight|chance", re.IGNORECASE
)


def lines_of(paste: str) -> list[Line]:
    """Every line that says something, without its markup. Cells are parted by tabs, and empty ones are kept."""
    raws, lines = markup.cleaned(paste).split("\n"), list[Line]()
    has_bullets = sum(bool(_BULLET.match(raw)) for raw in raws) > 1
    for number, raw in enumerate(raws, 1):
        if not _RULE.fullmatch(raw):
            start = _HASHES.match(raw) or (_BULLET.match(raw) if has_bullets else None)
            cells = _SEPARATOR.split(raw[start.end() if start else 0 :].strip(" ").removeprefix("|"))
            text = "\t".join(map(markup.plain_text, cells)).rstrip("\t")
            is_heading = bool(_HASHES.match(raw)) or (len(lines) < 2 and _is_title(raws, number - 1))
            is_apart = "|" in raw or (number > 1 and not raws[number - 2].strip())
            if text:
                lines.append(Line(number, text, None, False, is_heading, bool(start) and not is_heading, is_apart))
    return lines


def _is_title(raws: list[str], place: int) -> bool:
    """Whether it is underlined, or bold where the lines under it aren't."""
    below = [raw for raw in raws[place + 1 : place + 6] if raw.strip()]
    if not below or "|" in raws[place]:
        return False
    if re.fullmatch(r"\s*(?:-{3,}|={3,})\s*", below[0]):
        return not any(map(_RULE.fullmatch, below[1:]))
    return bool(_ALL_BOLD.fullmatch(raws[place])) and not any(map(_ALL_BOLD.fullmatch, below))


def table_lines(paste: str, report: Report) -> list[Line]:
    """The lines of the table itself, with its headings marked."""
    raws, lines = markup.cleaned(paste).split("\n"), lines_of(paste)
    rules = {number for number, raw in enumerate(raws, 1) if "|" in raw and "-" in raw and _RULE.fullmatch(raw)}
    grid = [line for line in lines if "|" in raws[line.number - 1]]
    if rules and grid:
        lines = _markdown_table(lines, grid, rules, report)
    elif not any("\t" in line.text.strip() for line in lines):
        lines = _separated(raws, ",") or _separated(raws, ";") or lines
    if len(lines) == 1 and (run_in := _RUN_IN_HEADING.match(lines[0].text)):
        lines = [lines[0]._replace(text=run_in[1], is_heading=True), lines[0]._replace(text=run_in[2])]
    if len(lines) > 1 and all(map(_COLUMN_TITLE.fullmatch, lines[0].text.split("\t"))):
        # A list may be of dice, though.
        lines[0] = lines[0]._replace(is_heading=lines[0].is_heading or not _COLUMN_TITLE.fullmatch(lines[1].text))
    # "6- It fails" means 6 or less, unless other rows are written so too.
    if sum(bool(_DASH_AS_MARK.match(line.text)) for line in lines) > 1:
        lines = [line._replace(text=_DASH_AS_MARK.sub(r"\1.", line.text)) for line in lines]
    return lines


def _markdown_table(lines: list[Line], grid: list[Line], rules: set[int], report: Report) -> list[Line]:
    above = [line._replace(is_heading=True) for line in lines if line.number < grid[0].number]
    if outside := set(lines[len(above) :]) - set(grid):
        report.warnings.append(f"Left out, as not part of the table: {named(outside)}.")
    # Markdown needs a header, so a table that has none often puts its first row there.
    return above + [
        line._replace(is_heading=line.number + 1 in rules and not bare_range(line.text.partition("\t")[0]))
        for line in grid
    ]


def _separated(raws: list[str], separator: str) -> list[Line]:
    """The lines as a CSV, if they are one and not just results with commas in them."""
    reader = csv.reader([f"{raw}\n" for raw in raws], delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, cells) for cells in reader if "".join(cells).strip() and cells[0] != "sep="]
    except csv.Error:
        return []
    wide = [cells for _, cells in rows if len(cells) > 1]
    if len(wide) < 2 or len(wide) * 2 <= len(rows):
        return []
    header = next((cells for cells in wide[:3] if sum(map(_is_column_title, cells)) > 1), None)
    has_ranges = any(sum(bool(bare_range(cells[end].strip())) for cells in wide) * 2 > len(wide) for end in (0, -1))
    are_numbers = sum(bool(_NUMBER_WITH_COMMAS.match(raw)) for raw in raws) * 2 > len(wide)
    if not (header or (has_ranges and not are_numbers)):
        return []
    last, lines = len(header or min(wide, key=len)) - 1, []
    for number, cells in rows:
        # A result's own commas are often left unquoted.
        whole = [*cells[:last], f"{separator} ".join(filter(None, cells[last:]))]
        text = "\t".join(map(markup.plain_text, whole)).rstrip("\t")
        lines.append(Line(number, text, is_heading=cells is header, is_apart=True))
    return [line for line in lines if line.text]


def _is_column_title(cell: str) -> bool:
    return bool(_COLUMN_TITLE.fullmatch(cell.strip()))

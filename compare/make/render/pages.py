"""Pages: the title, the grid and the clues in columns, on one sheet if they can be."""

from collections.abc import Iterator
from itertools import product

from compare.make.render.diagram import Diagram, code_key
from compare.make.render.presentation import Item, Presentation
from compare.make.render.shapes import GREY, Shape, Text, width_of, wrap

Page = list[Shape]

PAPER_SIZES = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 40.0
GAP = 16.0
RULER = 14.0
"""The room for the numbers of rows and columns."""
KEY_HEIGHT = 60.0
LEADING = 1.25
COLUMNS = 3
CELL_SIDES = (32.0, 29.0, 26.0, 23.0, 20.0)
CLUE_SIZES = (10.5, 9.5, 8.5, 7.5)
ROOMY_SIDE = 60.0
"""The largest cell of a page that is all grid."""


class Sheet:
    def __init__(self, view: Presentation) -> None:
        self.view = view
        self.width, self.height = PAPER_SIZES[view.paper]
        self.inner = self.width - 2 * MARGIN
        self.bottom = self.height - MARGIN

    def puzzle_pages(self) -> list[Page]:
        """The largest cells and type that need only one page, or else comfortable ones on more."""
        view = self.view
        if view.variant == "codeword":
            return [self._grid_page(view.heading, 40, solved=False)]
        if view.arrows:
            return self._lay_out(ROOMY_SIDE, CLUE_SIZES[2])
        choices = product(enumerate(CELL_SIDES), enumerate(CLUE_SIZES))
        ranked = sorted(choices, key=lambda choice: choice[0][0] ** 2 + 2 * choice[1][0] ** 2)
        for (_, side), (_, size) in ranked if len(view.puzzle.entries) < 200 else ():
            if len(pages := self._lay_out(side, size)) == 1:
                return pages
        # Slightly smaller type is better than a last page with a few lines on it.
        return min((self._lay_out(CELL_SIDES[0], size) for size in CLUE_SIZES[1:3]), key=len)

    def answer_page(self) -> Page:
        title = f"{self.view.heading}: {self.view.phrase('solution')}"
        return self._grid_page(title, CELL_SIDES[1], solved=True)

    def _grid_page(self, title: str, side: float, solved: bool) -> Page:
        coded = self.view.variant == "codeword"
        page, top = self._header(title, solved)
        diagram, top = self._diagram(top, side, (KEY_HEIGHT + GAP) * coded)
        page.extend(diagram.shapes(solved))
        if coded:
            page.extend(code_key(self.view, MARGIN, top, self.inner, solved))
        return page

    def _header(self, title: str, solved: bool) -> tuple[Page, float]:
        page: Page = []
        top = MARGIN
        preamble = [] if solved else self.view.preamble
        for text, size, bold in (
            (title, 18, True),
            (self.view.author, 11, False),
            *((text, 9.5, False) for text in preamble),
        ):
            for line in wrap(text, size, self.inner, bold):
                page.append(Text(self.width / 2, top + size * 0.8, line, size, bold, "middle"))
                top += size * 1.35
        for at, line in enumerate([] if solved else wrap(self.view.footer, 6, self.inner)):
            y = self.bottom + GAP + at * 6 * LEADING
            page.append(Text(self.width / 2, y, line, 6, False, "middle", GREY))
        return page, top + GAP / 2

    def _diagram(self, top: float, side: float, spare: float = 0) -> tuple[Diagram, float]:
        """The grid, with cells no larger than `side`, and where the space below it starts."""
        rows, columns = self.view.size
        ruler = RULER * self.view.by_rows
        top += ruler
        side = min(side, (self.inner - 2 * ruler) / columns, (self.bottom - top - spare) / rows)
        diagram = Diagram(self.view, (self.width - columns * side) / 2, top, side)
        return diagram, top + rows * side + GAP

    def _lay_out(self, side: float, size: float) -> list[Page]:
        view = self.view
        page, top = self._header(view.heading, solved=False)
        diagram, top = self._diagram(top, side)
        page.extend(diagram.shapes(solved=False))
        lists = {view.phrase("longer"): diagram.overflow} if view.arrows else view.clue_lists()
        pages = [page]
        self._flow(pages, top, {name: items for name, items in lists.items() if items}, size)
        return pages

    def _flow(
        self, pages: list[Page], top: float, lists: dict[str, list[Item]], size: float
    ) -> None:
        """Short lists get a column each. Longer ones run on through three."""
        step = size * LEADING
        room = int((self.bottom - top) / step)
        width = (self.inner - GAP) / 2
        columns = [
            [line for group in _groups({name: items}, size, width) for line in group]
            for name, items in lists.items()
        ]
        if len(columns) == 2 and max(map(len, columns)) <= room:
            pages[-1].extend(_set(columns, top, width, step))
            return
        width = (self.inner - (COLUMNS - 1) * GAP) / COLUMNS
        groups = list(_groups(lists, size, width))
        whole_page = int((self.bottom - MARGIN) / step)
        while groups:
            columns, groups = _deal(groups, room, whole_page)
            pages[-1].extend(_set(columns, top, width, step))
            if groups:
                pages.append([])
                top, room = MARGIN, whole_page


Line = list[Text]
"""With places measured from the left end of its baseline."""


def _groups(lists: dict[str, list[Item]], size: float, width: float) -> Iterator[list[Line]]:
    """Lines that belong in one column: a clue, with its heading if it is the first."""
    for at, (heading, items) in enumerate(lists.items()):
        indent = width_of(str(items[-1].number), size, True) + size / 2
        lines: list[Line] = [[]] * bool(at) + [[Text(0, -size / 5, heading, size * 1.05, True)]]
        for item in items:
            first, *rest = wrap(item.text, size, width - indent) or [""]
            number = Text(indent - size / 2, 0, str(item.number), size, True, "end")
            lines.append([number, Text(indent, 0, first, size)])
            yield lines + [[Text(indent, 0, text, size)] for text in rest]
            lines = []


def _deal(
    groups: list[list[Line]], room: int, whole_page: int
) -> tuple[list[list[Line]], list[list[Line]]]:
    """One page's columns, as even as they can be, and the groups that are left."""
    even = min(room, sum(map(len, groups)) // COLUMNS)
    for height in range(max(even, 0), max(room, 0) + 1):
        columns: list[list[Line]] = []
        left = groups[::-1]
        for _ in range(COLUMNS):
            column: list[Line] = []
            while left and len(column) + len(left[-1]) <= height:
                column += left.pop()
            if left and len(left[-1]) > whole_page:  # Too long for any column, so it is split.
                free = height - len(column)
                column, left[-1] = column + left[-1][:free], left[-1][free:]
            columns.append(column[1:] if column[:1] == [[]] else column)
        if not left:
            break
    return columns, left[::-1]


def _set(columns: list[list[Line]], top: float, width: float, step: float) -> Iterator[Text]:
    for at, column in enumerate(columns):
        for number, line in enumerate(column):
            x, y = MARGIN + at * (width + GAP), top + (number + 0.8) * step
            yield from (text._replace(x=x + text.x, y=y + text.y) for text in line if text.text)

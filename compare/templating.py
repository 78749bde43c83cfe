"""Pages from a package's `templates` folder. Every value is escaped, so users' text stays text."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _environment(package: str) -> "Environment":
    # Imported here, since most runs of a command write no page.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def fill_template(package: str, name: str, /, **values: object) -> str:
    return _environment(package).get_template(name).render(**values)

"""A workbook's value as its sheet shows it. The file holds 0.5 and `0%`, never "50%".

>>> shown(0.5, "0%"), shown(1234.5, '#,##0.00 "km"'), shown(1.5, "# ?/?")
('50%', '1,234.50 km', '1 1/2')
"""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_LITERAL = r'"[^"]*"|[\\_*].|\[[^]]*\]'
_NUMBER = r"(?i:general)|(?:[#0?]+\\? )?[#0?]+/(?:\?+|[1-9]\d*)|[#0?,.]*[#0?][#0?.]*(?:[Ee]\+0+)?"
_DATE_CODE = r"(?i:\[h+\]|am/pm|y+|m+|d+|h+|s+)"
_LOCAL_DATE = re.compile(r"^mm-dd-yy|^m/d/yy h:mm|\[\$-(?!(?:\w*09|en-\w+)\]).*(?:mmm|ddd)")
"""The reader's own country decides how these look, or their names are not English."""
_EPOCH = datetime(1899, 12, 30)


def shown(value: object, code: str) -> str:
    sections = re.findall(rf"(?:{_LITERAL}|[^;])+", code) or ["General"]
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if value < 0 and len(sections) > 1:
            return _number(-value, sections[1])
        return ("-" if value < 0 else "") + _number(abs(value), sections[0])
    if isinstance(value, timedelta):
        value = _EPOCH + value
    elif isinstance(value, time):
        value = datetime.combine(_EPOCH, value)
    elif isinstance(value, date) and not isinstance(value, datetime):
        value = datetime.combine(value, time())
    return _moment(value, sections[0]) if isinstance(value, datetime) else str(value)


def _literal(token: str) -> str:
    """Padding and colours show nothing. `[$€-408]` is a currency with its country."""
    if currency := re.match(r"\[\$([^]-]*)", token):
        return currency[1]
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": "", "[": ""}.get(token[0], token)


def _number(value: float, code: str) -> str:
    tokens = re.findall(f"{_LITERAL}|{_NUMBER}|.", code)
    places = [token for token in tokens if re.fullmatch(_NUMBER, token)]
    if len(places) != 1:  # Text, or digits in several groups such as a telephone number's.
        return f"{value:.15g}"
    exact = Decimal(f"{value * 100 ** tokens.count('%'):.15g}")
    return "".join(_digits(exact, it) if it in places else _literal(it) for it in tokens)


def _digits(value: Decimal, code: str) -> str:
    if code.lower() == "general":
        return f"{value:f}"
    if "/" in code:
        below = code.partition("/")[2]
        whole = int(value) if " " in code else 0
        rest = Fraction(value - whole)
        near = rest.limit_denominator(10 ** len(below) - 1)
        parts = int(below) if below.isdigit() else near.denominator
        fraction = f"{round(rest * parts)}/{parts}" if rest else ""
        return f"{whole or ''} {fraction}".strip() or "0"
    before, _, after = code.upper().partition("E")[0].partition(".")
    if "E" in code.upper():
        return f"{float(value):.{len(after)}E}"
    rounded = value.quantize(Decimal(10) ** -len(after), ROUND_HALF_UP, Context(prec=999))
    units, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _moment(value: datetime, code: str) -> str:
    if _LOCAL_DATE.search(code):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    tokens = re.findall(f"{_DATE_CODE}|{_LITERAL}|.", code)
    codes = {at: it.lower() for at, it in enumerate(tokens) if re.fullmatch(_DATE_CODE, it)}
    hour = (value.hour - 1) % 12 + 1 if "am/pm" in codes.values() else value.hour
    hours = (value - _EPOCH) // timedelta(hours=1)
    numbers = {"d": value.day, "m": value.month, "h": hour, "s": value.second, "[": hours}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    texts, order = list(map(_literal, tokens)), ["", *codes.values(), ""]
    for (at, it), before, after in zip(codes.items(), order, order[2:], strict=False):
        if it in ("m", "mm") and ("h" in before or "s" in after):
            texts[at] = str(value.minute).zfill(len(it))
        elif it[:4] in names or it[0] not in numbers:
            texts[at] = value.strftime(names.get(it[:4], "%p" if it == "am/pm" else "%Y"))
        else:
            texts[at] = str(numbers[it[0]]).zfill(len(it.strip("[]")))
    return "".join(texts)

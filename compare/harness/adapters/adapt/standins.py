"""Stand-ins for drawing libraries that are missing, so that a solver that draws nothing loads."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .current import CannotStart, current

_DRAWING = (
    "pygame tkinter _tkinter customtkinter turtle matplotlib seaborn plotly PIL cv2 imageio pyglet"
    " PyQt5 PyQt6 PySide6 graphviz pydot IPython ipywidgets streamlit colorama termcolor"
    " prettytable rich"
)
_missing: set[str] = set()


class _StandIn(ModuleType):
    """It puts up with anything while the solver loads. A search that calls it cannot be judged."""

    __path__: list[str] = []  # noqa: RUF012
    __all__: list[str] = []  # noqa: RUF012

    def __getattr__(self, name: str) -> _StandIn:
        if name.startswith("__") or name == "tolist":
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **keywords: Any) -> _StandIn:
        if current.is_solving:
            raise CannotStart(f"it imports {self.__name__}, which is not installed")
        return self

    def __iter__(self) -> Any:
        raise OSError("there is no window")  # which ends a top-level loop over its events

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (object,)

    __getitem__ = __add__ = __radd__ = __or__ = __call__


class _Finder:
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, _finder) if name.partition(".")[0] in _missing else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


_finder: Any = _Finder()


def stand_in_for(module: str) -> bool:
    """False if this is no library to do without, or it has its stand-in already."""
    name = module.partition(".")[0].lstrip("_")
    if name in _missing or name not in _DRAWING.split():
        return False
    _missing.add(name)
    sys.meta_path.insert(0, _finder)
    return True

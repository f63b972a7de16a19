"""Data frames that carry a report, and show it in a notebook."""

import functools
import html
import importlib
import importlib.util
import json
import warnings
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Literal

import numpy as np

from . import _native, _tables

__all__ = ["Report"]

Library = Literal["pandas", "polars"]


@dataclass(frozen=True, repr=False)
class Report:
    """What goes with the frame that `load_dataset`, `estimate`, `plan` or `study` returns, as its `report`.

    A frame that is made from that one, as by `head` or `copy`, has none.

    Attributes
    ----------
    summary : str
        The answer in words.
    notes : list of str
        Each decision about a row or a column.
    data : dict
        The whole answer, as the command's `--format json` has it.
    tables : dict of data frames
        Further tables, by name.
    html : str
        The report as one page that needs no other file.
    """

    summary: str
    notes: list[str]
    html: str
    data: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, Any] = field(default_factory=dict)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the page."""
        _native.write(path, self.html)

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles from the notebook's, and the sandbox lets nothing in it run.
        style = "width: 100%; height: 640px; border: 0; background: white"
        return f'<iframe sandbox title="Report" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def library_for(data: object, chosen: Library | None) -> Library:
    """The chosen library, or that of the user's own frames, or else the one that is installed."""
    if chosen not in (None, "pandas", "polars"):
        raise ValueError(f"`frame` is 'pandas' or 'polars', not {chosen!r}")
    given = data.values() if isinstance(data, dict) else data if isinstance(data, list | tuple) else [data]
    is_polars = any(_tables.is_instance(one, "polars", name) for one in given for name in ("DataFrame", "LazyFrame"))
    candidates: list[Library] = [chosen] if chosen else ["polars"] if is_polars else ["pandas", "polars"]
    for library in candidates:
        if importlib.util.find_spec(library):
            return library
    raise ImportError(f"this returns a data frame, so it needs {' or '.join(candidates)}: pip install {candidates[0]}")


def frame(columns: list[dict[str, Any]], library: Library) -> Any:
    """The frame of a table from the compiled module."""
    module = importlib.import_module(library)
    series = _pandas_series if library == "pandas" else _polars_series
    return module.DataFrame({column["name"]: series(module, column["kind"], column["cells"]) for column in columns})


def _moments(days: list[float | None]) -> Any:
    return np.round(np.array(days, np.float64) * 86_400_000).astype("datetime64[ms]")


def _pandas_series(pandas: Any, kind: str, cells: list[Any]) -> Any:
    dtypes = {"numbers": "float64", "counts": "Int64" if None in cells else "int64", "labels": "category"}
    return pandas.Series(_moments(cells)) if kind == "dates" else pandas.Series(cells, dtype=dtypes.get(kind))


def _polars_series(polars: Any, kind: str, cells: list[Any]) -> Any:
    dtypes = {"numbers": polars.Float64, "counts": polars.Int64, "labels": polars.Categorical, "texts": polars.String}
    if kind == "dates":
        return polars.Series(_moments(cells))
    return polars.Series(values=cells, dtype=dtypes.get(kind, polars.List(polars.String)))


@functools.cache
def _reporting(library: Library) -> Any:
    """The library's frame, with a report. What is made from such a frame is a plain one."""
    plain = importlib.import_module(library).DataFrame

    def as_html(self: Any, **options: Any) -> str:
        report = vars(self).get("report")
        shown = report._repr_html_() if report and report.html else ""
        words = f"<p>{html.escape(report.summary)}</p>" if report and not report.html else ""
        return words + (plain._repr_html_(self, **options) or "") + shown

    def pickled(self: Any, protocol: int) -> tuple[object, ...]:
        return _with_report, (plain(self), library, vars(self).get("report"))

    return type("DataFrame", (plain,), {"_repr_html_": as_html, "__reduce_ex__": pickled})


def _with_report(table: Any, library: Library, report: Report | None) -> Any:
    reporting = _reporting(library)(table)
    vars(reporting)["report"] = report
    return reporting


def answer(text: str, library: Library) -> Any:
    """The main table of an answer from the compiled module, with the rest as its `report`."""
    parts = json.loads(text)
    for warning in parts["warnings"]:
        warnings.warn(warning, stacklevel=3)
    tables = {name: frame(columns, library) for name, columns in parts["tables"]}
    report = Report(parts["summary"], parts["notes"], parts["html"], parts["data"], tables)
    return _with_report(frame(parts["table"], library), library, report)

"""Turns arrays and data frames into the library's typed table. Neither pandas nor polars is imported for it."""

import datetime
import decimal
import json
import numbers
import os
import sys
from collections.abc import Mapping, Sequence, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native

# What a column holds, and its cells. Numbers, dates (in days since 1970) and hours are arrays of floats; labels are an
# array of codes with a list of names, or a list of texts; anything else is a list of objects.
Column = tuple[str, object]

# polars lists up to so many labels sooner than it turns them into codes.
FEW_ROWS = 3000


class CellError(ValueError, TypeError):
    """A cell of a type that no table holds."""


class Columns(NamedTuple):
    """The columns of an array or a data frame. An array's have no names."""

    names: list[str] | None
    cells: list[Column]
    rows: int

    def table(self, source: str, names: Sequence[str] | None = None) -> _native.Table:
        names = names or self.names or default_names(len(self.cells))
        return _native.Table(source, [(name, *cells) for name, cells in zip(names, self.cells, strict=True)], _cell)


def default_names(count: int) -> list[str]:
    return [f"x{place + 1}" for place in range(count)]


def is_instance(value: object, module: str, name: str) -> bool:
    """Whether `value` is of a class of a library. It cannot be if nobody has imported that library."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def columns(data: Any) -> Columns:
    """The columns of a pandas or polars frame, of a dict of columns, or of anything that NumPy takes for an array."""
    if is_instance(data, "pandas", "DataFrame"):
        labels = data.columns.tolist()
        names = [str(label) for label in labels] if any(isinstance(label, str | tuple) for label in labels) else None
        return Columns(names, [_pandas_column(series) for _, series in data.items()], len(data))
    if is_instance(data, "polars", "LazyFrame"):
        data = data.collect()
    if is_instance(data, "polars", "DataFrame"):
        return Columns(data.columns, [_polars_column(series) for series in data.get_columns()], data.height)
    if hasattr(data, "toarray"):
        raise ValueError("sparse input is not supported: pass X.toarray()")
    if isinstance(data, Mapping):
        if any(isinstance(cells, str) or not isinstance(cells, Sized) for cells in data.values()):
            raise ValueError("a dict holds a list of cells for each column, as in {'points': [240]} for one project")
        rows = len(next(iter(data.values()), ()))
        return Columns([str(name) for name in data], [column(cells) for cells in data.values()], rows)
    if any(is_instance(data, library, "Series") for library in ("pandas", "polars")):
        raise ValueError(
            "expected a table, but got a Series. Pass X[[column]] for one column, or X[:1] for one project"
        )
    array = _array(data)
    if array.ndim != 2:
        raise ValueError(
            f"expected a table with a row for each project, but got an array of {array.ndim} dimensions. Reshape your "
            "data with reshape(-1, 1) if it is one column, or with reshape(1, -1) if it is one project"
        )
    return Columns(None, [_array_column(cells) for cells in array.T], len(array))


def column(cells: Any) -> Column:
    if is_instance(cells, "pandas", "Series"):
        return _pandas_column(cells)
    if is_instance(cells, "polars", "Series"):
        return _polars_column(cells)
    return _array_column(cells) if isinstance(cells, np.ndarray) else ("objects", list(cells))


def _array(data: Any) -> NDArray[Any]:
    array = np.asanyarray(data)
    # NumPy would turn the numbers beside a text into texts.
    is_mixed = array.dtype.kind in "US" and isinstance(data, list | tuple)
    return np.array(data, dtype=object) if is_mixed else np.asarray(array) if isinstance(array, np.matrix) else array


def _array_column(cells: NDArray[Any]) -> Column:
    if cells.ndim != 1:
        raise ValueError(f"a column has one dimension, not {cells.ndim}")
    match cells.dtype.kind:
        case "c":
            raise ValueError("Complex data not supported")
        case _ if type(cells) is np.ma.MaskedArray:
            return "objects", cells.tolist()
        case "b" | "i" | "u" | "f":
            return "numbers", cells.astype(np.float64, copy=not cells.flags.aligned)
        case "M":
            return "dates", _days(cells)
        case "m":
            return "hours", cells.astype("timedelta64[us]") / np.timedelta64(1, "h")
        case _:
            return "objects", cells.tolist()


def _days(moments: NDArray[Any]) -> Any:
    return (moments.astype("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")


def _pandas_column(series: Any) -> Column:
    dtype = series.dtype
    if isinstance(dtype, np.dtype):
        return _array_column(series.values)
    if is_instance(dtype, "pandas", "CategoricalDtype"):
        return "labels", (series.array.codes.astype(np.int64), [_label(name) for name in dtype.categories.tolist()])
    if dtype.kind in "biuf":
        return "numbers", series.to_numpy(np.float64, na_value=np.nan)
    if is_instance(dtype, "pandas", "DatetimeTZDtype"):
        return _array_column(series.dt.tz_localize(None).to_numpy())
    return "objects", series.to_numpy(object, na_value=None).tolist()


def _polars_column(series: Any) -> Column:
    polars, dtype = sys.modules["polars"], series.dtype
    if dtype.is_float() or dtype.is_integer():
        return _array_column(series.to_numpy())
    if dtype in (polars.Boolean, polars.Decimal):
        return "numbers", series.cast(polars.Float64).to_numpy()
    if dtype in (polars.Categorical, polars.Enum):
        if len(series) <= FEW_ROWS:
            return "label-texts", series.to_list()
        names = series.drop_nulls().unique().cast(polars.String).to_list()
        codes = series.cast(polars.String).cast(polars.Enum(names)).to_physical().cast(polars.Int64).fill_null(-1)
        return "labels", (codes.to_numpy(), names)
    if dtype == polars.Datetime:
        return _array_column(series.dt.replace_time_zone(None).to_numpy())
    if dtype in (polars.Date, polars.Duration):
        return _array_column(series.to_numpy())
    return "objects", series.to_list()


def _label(value: object) -> str:
    # A column of whole numbers turns into floats as soon as one is missing, and is still the same categories.
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _cell(value: Any) -> tuple[str, object]:
    """What an object holds, if it is not a plain text, a float or `None`."""
    if is_instance(value, "pandas", "Period"):
        value = value.start_time
    if any(value is getattr(sys.modules.get("pandas"), missing, None) for missing in ("NA", "NaT")):
        return "numbers", np.nan
    if isinstance(value, datetime.datetime):
        value = value.replace(tzinfo=None)
    if isinstance(value, datetime.date | np.datetime64):
        return "dates", _days(np.array(value, "datetime64[us]"))
    if isinstance(value, datetime.timedelta | np.timedelta64):
        return "hours", np.timedelta64(value, "us") / np.timedelta64(1, "h")
    if isinstance(value, numbers.Real | np.bool_ | decimal.Decimal):
        return "numbers", value
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return "tags", sorted(_label(tag) for tag in value if tag is not None)
    raise CellError(
        f"each cell of the argument must be a date, a list of tags, a string or a number, not {type(value).__name__}"
    )


def sources(data: Any, name: str = "projects") -> list[_native.Table | str]:
    """Data frames as tables, and the paths of files as they are."""
    several = data if isinstance(data, list | tuple) else [data]
    return [os.fsdecode(one) if isinstance(one, str | os.PathLike) else columns(one).table(name) for one in several]


def to_json(options: Mapping[str, object]) -> str:
    """The options that are given, for the compiled module."""

    def plain(value: object) -> object:
        if isinstance(value, datetime.date | np.datetime64):
            return str(np.array(value.date() if isinstance(value, datetime.datetime) else value, "datetime64[D]"))
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, range | set | frozenset):
            return list(value)
        raise ValueError(value)

    given = {name: value for name, value in options.items() if value is not None}
    try:
        return json.dumps(given, default=plain, allow_nan=False) if given else "{}"
    except ValueError:
        # The same call on each entry alone names the one that is wrong.
        for name, value in given.items():
            if len(given) > 1:
                to_json({name: value})
            elif isinstance(value, Mapping):
                to_json(value)
        raise ValueError(f"`{name}` is a text, a date, a finite number or a list of them, not {value!r}") from None


def floats(memory: bytearray) -> NDArray[np.float64]:
    return np.frombuffer(memory, np.float64)

"""Datasets, estimates and plans as data frames."""

import datetime
import inspect
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from . import _native, _report, _tables
from ._report import Library

if TYPE_CHECKING:
    from ._estimator import Estimator

__all__ = ["Roles", "estimate", "load_dataset", "plan"]

Day = str | datetime.date


class Roles(TypedDict, total=False):
    """What `estimate`, `plan` and `study` can be told about a table. The rest is found from its names and cells.

    Attributes
    ----------
    target, duration, size, expert
        The column of the effort or story points; of the duration; of the size; and of a person's estimate.
    group
        A column whose rows of one value stay on one side of every split.
    time
        The column of dates or numbers that orders the projects.
    category, ignore, keep
        Columns that hold labels, even if they look like numbers; columns to leave out; and columns that are known
        ahead, which stay inputs even if they look like leaks.
    finished
        Statuses that mean finished, beside the usual ones.
    effort_unit, size_unit, duration_unit
        The units, such as 'hours', 'kloc' and 'months', where the names do not give them.
    logged_in
        'minutes', 'seconds' or 'milliseconds', if the effort is written in those. It is then read as hours.
    as_of
        The day to answer for, after which nothing is seen.
    hours_per_day, days_per_week
        The working time in `1d` and `1w`. The defaults are 8 and 5.
    decimal, dates
        'point' or 'comma', and 'dmy' or 'mdy', where the cells could be read in either way.
    sheet, encoding, delimiter
        For a file: a workbook's sheet, a text's encoding, and the character between cells.
    """

    target: str
    duration: str
    size: str
    expert: str
    group: str
    time: str
    category: str | Sequence[str]
    ignore: str | Sequence[str]
    keep: str | Sequence[str]
    finished: str | Sequence[str]
    effort_unit: str
    size_unit: str
    duration_unit: str
    logged_in: str
    as_of: Day
    hours_per_day: float
    days_per_week: float
    sheet: str
    decimal: str
    dates: str
    encoding: str
    delimiter: str


def refuse_class(model: object) -> None:
    if inspect.isclass(model):
        raise ValueError(f"{model.__name__} is a class and no estimator: write {model.__name__}()")


def load_dataset(name: str, *, return_X_y: bool = False, offline: bool = False, frame: Library | None = None) -> Any:
    """A public or synthetic dataset, with its true inputs and then its effort. `effort datasets` lists the names.

    A public file is downloaded once, and checked. The frame's `report` has the work to cite, and in `report.data` the
    `target` column and the `roles` that an estimator takes.

    Parameters
    ----------
    return_X_y : bool
        Whether to return the inputs and the efforts apart.
    offline : bool
        Never download.
    frame : 'pandas' or 'polars'
        The library of the result. The default is pandas, if it is installed.
    """
    library = _report.library_for(None, frame)
    table = _report.answer(_native.load_dataset(name, offline), library)
    target = table.report.data["target"]
    return (table[[column for column in table.columns if column != target]], table[target]) if return_X_y else table


def estimate(
    data: Any,
    *,
    model: "str | Estimator" = "auto",
    level: float | None = None,
    chances: Sequence[float] | None = None,
    rate: float | None = None,
    budget: float | None = None,
    margin: float | None = None,
    currency: str | None = None,
    by: str | None = None,
    explain: bool = False,
    seed: int | None = None,
    frame: Library | None = None,
    **roles: Unpack[Roles],
) -> Any:
    """Learns from the finished rows of a table, and estimates the others, as `effort estimate` does.

    It returns a row for each upcoming project. The total is in `report.data["total"]`, and a notebook shows the report.

    Parameters
    ----------
    data : data frame, path, or a list of them
        Past and upcoming projects. An upcoming one has no effort yet.
    model : str or Estimator
        A model's name, or an estimator with the parameters to fit it with.
    level : float
        The share of projects that an interval is to hold. The default is 0.8.
    chances : list of float
        Also give the effort that the work stays within with each of these chances.
    rate, budget, margin, currency
        The cost of one unit of effort; what may be spent, in money if there is a rate; the share that a price adds to
        the cost; and the name of the money.
    by : str
        A column by whose values to show how past estimates erred.
    explain : bool
        Whether to add the most similar past projects, and how much each input moves the estimate. They are in
        the report, and under `explanation` in each of `report.data["projects"]`.
    seed : int
        The seed of all randomness. The default is the estimator's, or 0.
    frame : 'pandas' or 'polars'
        The library of the result. The default is that of `data`.
    **roles
        See `Roles`.
    """
    library = _report.library_for(data, frame)
    given: dict[str, object] = {}
    refuse_class(model)
    if isinstance(model, str):
        specification: dict[str, object] = {"name": model}
    elif hasattr(model, "_specification"):
        specification = model._specification() | {"random_state": model.random_state or 0}
        given = {role: getattr(model, role) for role in model._given_roles()}
    else:
        raise ValueError(f"`model` is a model's name or an estimator of this package, not {type(model).__name__}")
    if seed is not None:
        specification["random_state"] = seed
    options: dict[str, object] = {"model": specification, "level": level}
    options |= {"chances": chances, "rate": rate, "budget": budget, "margin": margin, "currency": currency}
    options |= {"by": by, "explain": explain}
    text = _native.estimate(_tables.sources(data), _tables.to_json(given | dict(roles)), _tables.to_json(options))
    return _report.answer(text, library)


def plan(
    data: Any,
    *,
    items: int | None = None,
    chances: Sequence[float] | None = None,
    deadline: Day | None = None,
    people: float | None = None,
    available: float | None = None,
    frame: Library | None = None,
    **roles: Unpack[Roles],
) -> Any:
    """When the open tickets of a table will be done, as `effort plan` says it.

    It returns a `date` for each `chance`. A date is missing where it lies beyond the horizon. Where the history
    allows no dates at all, a warning says why.

    Parameters
    ----------
    data : data frame, path, or a list of them
        Finished and open tickets.
    items : int
        Plan for any so many more tickets, and not for the open ones.
    chances : list of float
        The chances to give dates for, as fractions or percentages. The default is 50, 85 and 95.
    deadline : date or str
        Also give the chance of being done by this day.
    people, available : float
        Plan from the estimated hours, for a team of this size that has this share of its time for the work.
    frame : 'pandas' or 'polars'
        The library of the result. The default is that of `data`.
    **roles
        See `Roles`. `as_of` is the day of the plan, after which nothing is seen.
    """
    library = _report.library_for(data, frame)
    options = {"items": items, "chances": chances, "deadline": deadline, "people": people, "available": available}
    text = _native.plan(_tables.sources(data, "tickets"), _tables.to_json(roles), _tables.to_json(options))
    return _report.answer(text, library)

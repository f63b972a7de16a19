"""Arrays and data frames on their way into the typed table."""

import datetime
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest

import effort


def to_polars(frame: pd.DataFrame) -> pl.DataFrame:
    return pl.DataFrame(
        {name: cells.astype(object).where(cells.notna(), None).tolist() for name, cells in frame.items()}
    )


SAME: dict[str, Callable[[pd.DataFrame], Any]] = {
    "categories": lambda X: X.astype({"language": "category"}),
    "nullable": lambda X: X.convert_dtypes(),
    "objects": lambda X: X.astype(object),
    "single precision": lambda X: X.astype({"points": "float32"}),
    "another index": lambda X: X.set_axis(X.index[::-1] * 2),
    "a dict": lambda X: X.to_dict("list"),
    "polars": to_polars,
    "polars categories": lambda X: to_polars(X).cast({"language": pl.Categorical, "team": pl.Int32}),
    "lazy polars": lambda X: to_polars(X).lazy(),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_of_a_frame_gives_the_same_model(form: str, X: pd.DataFrame, y: pd.Series) -> None:
    expected = effort.Lasso().fit(X, y).predict(X).tolist()
    model = effort.Lasso().fit(SAME[form](X), y)
    assert model.predict(SAME[form](X)).tolist() == model.predict(X).tolist() == expected


def test_a_long_polars_category_is_read_as_a_short_one_is(X: pd.DataFrame, y: pd.Series) -> None:
    model, short = effort.Lasso().fit(X, y), to_polars(X).cast({"language": pl.Categorical})
    short[0, "language"] = None
    assert model.predict(pl.concat([short] * 60)).tolist() == model.predict(short).tolist() * 60


def test_columns_are_found_by_name_or_else_by_place(X: pd.DataFrame, y: pd.Series) -> None:
    model = effort.Lasso().fit(X, y)
    assert model.predict(X.assign(other=1).iloc[:, ::-1]).tolist() == model.predict(X).tolist()
    assert model.predict(X.to_numpy()).tolist() == model.predict(X).tolist()
    java, cobol = model.predict([[20, 4, "Java"], [20, None, "cobol"]])
    assert (java, cobol) == pytest.approx((160, 320), rel=0.15)


def test_a_declared_category_stays_one_however_it_is_spelt() -> None:
    labels, hours = ["NA", "2", "3"] * 10, np.tile([10.0, 100.0, 30.0], 10) * np.linspace(0.95, 1.05, 30)
    frame = pd.DataFrame({"region": pd.Categorical(labels)})
    assert effort.Atlm().fit(frame, hours).predict(frame[:3]) == pytest.approx([10, 100, 30], rel=0.05)
    codes = pd.DataFrame({"x": [1, 2, 3] * 10})
    assert effort.Atlm(category="x").fit(codes, hours).predict(codes[:3]) == pytest.approx([10, 100, 30], rel=0.05)


def test_dates_of_every_type_are_the_same_dates(X: pd.DataFrame, y: pd.Series) -> None:
    days = pd.Series(pd.date_range("2024-01-01", periods=len(X), freq="7D"))
    forms = [days, days.dt.tz_localize("Asia/Tokyo"), days.dt.date, days.astype("datetime64[s]"), days.astype(str)]
    frames = [X.assign(start=form) for form in forms] + [to_polars(X.assign(start=days.dt.date))]
    first, *others = (effort.Lasso().fit(frame, y).predict(frame).tolist() for frame in frames)
    assert all(other == first for other in others)


def test_text_and_tags_are_learned_from() -> None:
    random = np.random.default_rng(3)
    is_large = random.random(200) < 0.5
    hours = np.where(is_large, 40, 4) * np.exp(random.normal(0, 0.2, 200))
    words = random.choice([f"part{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"], (200, 4))
    titles = [f"{'Migrate the' if large else 'Fix a typo in'} {' '.join(rest)}" for large, rest in zip(is_large, words)]
    tags = [["backend", "database"] if large else ["docs"] for large in is_large]
    for frame in (pd.DataFrame({"title": titles}), pd.DataFrame({"labels": tags}), pl.DataFrame({"labels": tags})):
        estimates = effort.Lasso().fit(frame, hours).predict(frame)
        assert estimates[is_large].min() > 3 * estimates[~is_large].max()


def test_efforts_may_be_lengths_of_time(X: pd.DataFrame, y: pd.Series) -> None:
    expected = effort.Lasso().fit(X, y).predict(X)
    assert effort.Lasso().fit(X, pd.to_timedelta(y, unit="h")).predict(X) == pytest.approx(expected)


def test_a_suspected_leak_is_used_with_a_warning(X: pd.DataFrame, y: pd.Series) -> None:
    leaky = X.assign(burn=y * 95)
    with pytest.warns(effort.LeakWarning, match="`burn`.*multiple of the effort"):
        assert effort.Atlm().fit(leaky, y).predict(leaky) == pytest.approx(y, rel=0.01)
    assert effort.Atlm(keep="burn").fit(leaky, y).n_features_in_ == 4


def test_an_end_date_is_a_suspected_leak(X: pd.DataFrame, y: pd.Series) -> None:
    created = pd.Series(pd.date_range("2024-01-01", periods=len(X), freq="7D"))
    with pytest.warns(effort.LeakWarning, match="`resolved`"):
        effort.Lasso().fit(X.assign(created=created, resolved=created + pd.Timedelta(days=3)), y)


def test_an_export_gives_the_same_estimates_from_a_frame_as_from_its_file(tmp_path: Path) -> None:
    # It repeats a header, writes hours with their unit, and ends in a total.
    hours = [(points, (3 if row % 2 else 1) * points + row % 3) for row, points in enumerate([2, 3, 5, 8, 13] * 8)]
    rows = [f"Task {row},{size},ui,{'legacy' if row % 2 else ''},{spent}h" for row, (size, spent) in enumerate(hours)]
    total = f"Total,,,,{sum(spent for _, spent in hours)}h"
    path = tmp_path / "export.csv"
    path.write_text("\n".join(["Task,Points,Labels,Labels,Time spent", *rows, "A,8,ui,legacy,", "B,8,ui,,", total]))
    legacy, plain = effort.estimate(path)["effort"]
    assert (legacy, plain) == pytest.approx((25, 9), rel=0.2)
    for frame in (pd.read_csv(path), pd.read_csv(path, dtype={"Time spent": "category"}), pl.read_csv(path)):
        assert list(effort.estimate(frame)["effort"]) == [legacy, plain]


def with_cell(X: pd.DataFrame, value: object) -> pd.DataFrame:
    return X.assign(points=pd.Series([value, *X["points"][1:]], dtype=object))


BAD: dict[str, Callable[[Any, Any], object]] = {
    "row 1.*`points`": lambda X, y: effort.Lasso().fit(with_cell(X, np.inf), y),
    "too large": lambda X, y: effort.Lasso().fit(with_cell(X, 10**400), y),
    "not dict": lambda X, y: effort.Lasso().fit(with_cell(X, {}), y),
    "above zero": lambda X, y: effort.Lasso().fit(X, y * 0),
    "59": lambda X, y: effort.Lasso().fit(X, y[1:]),
    "as a number": lambda X, y: effort.Lasso().fit(X, np.full(len(X), datetime.date(2024, 1, 1))),
    "`pionts`.*`points`": lambda X, y: effort.Lasso(size="pionts").fit(X, y),
    "no column 7": lambda X, y: effort.Lasso(size=7).fit(X, y),
    "`points`": lambda X, y: effort.Lasso().fit(X, y).predict(X.drop(columns="points")),
    "gamma": lambda X, y: effort.Kelm(gamma=-1).fit(X, y),
    "lambda.*finite": lambda X, y: effort.Kelm(lambda_=np.nan).fit(X, y),
    "tres.*trees": lambda X, y: effort.ElmRf(forest={"tres": 3}).fit(X, y),
    "random_state": lambda X, y: effort.Lasso(random_state=-1).fit(X, y),
    "not applicable": lambda X, y: effort.Cocomo81().fit(X, y),
    "not fitted": lambda X, y: effort.Lasso().predict(X),
    "a list of cells": lambda X, y: effort.Lasso().fit(X, y).predict(X.iloc[0].to_dict()),
    "got a Series": lambda X, y: effort.Lasso().fit(X, y).predict(X.iloc[0]),
    "`traget`.*`target`": lambda X, y: effort.estimate(X, traget="points"),  # type: ignore[call-arg]
    "expected a whole number": lambda X, y: effort.plan(X, items=-1),
    "give a date": lambda X, y: effort.plan(X, deadline="soon"),
    r"write Lasso\(\)": lambda X, y: effort.study(X, [effort.Lasso]),
    "one table": lambda X, y: effort.study(X, y),
    "give `seed`": lambda X, y: effort.study(X, [effort.Forest(random_state=3)]),
    "level": lambda X, y: effort.Lasso().fit(X, y).predict_interval(X, level=0),
    "quantiles": lambda X, y: effort.Lasso().fit(X, y).predict_quantiles(X, [1.5]),
    "not a model file": lambda X, y: effort.load(__file__),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_is_a_value_error_that_names_its_cause(message: str, X: pd.DataFrame, y: pd.Series) -> None:
    with pytest.raises(ValueError, match=message) as raised:
        BAD[message](X, y)
    assert " --" not in str(raised.value)

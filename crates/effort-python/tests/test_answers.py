"""`load_dataset`, `estimate`, `plan` and `study`."""

import datetime
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

import effort


@pytest.fixture
def sheet(history: pd.DataFrame) -> pd.DataFrame:
    """Named tasks, of which the last five are upcoming."""
    names = [f"<b>Task {number}</b>" for number in history.index]
    return history.assign(hours=history["hours"][:55], task=names)


def test_a_dataset_is_a_frame_that_says_where_it_is_from() -> None:
    frame = effort.load_dataset("synthetic-function-points")
    assert isinstance(frame, pd.DataFrame)
    assert "SYNTHETIC" in frame.report.summary and "SYNTHETIC" in frame._repr_html_()
    X, y = effort.load_dataset("synthetic-function-points", return_X_y=True, frame="polars")
    assert isinstance(X, pl.DataFrame)
    assert [*X.columns, y.name] == list(frame.columns)
    assert y.to_list() == frame[frame.report.data["target"]].tolist()


def test_a_public_dataset_has_no_leak_and_keeps_its_ratings() -> None:
    china = effort.load_dataset("china", offline=True)
    assert len(china) == 499 and "AFP" in china and "N_effort" not in china
    nasa = effort.load_dataset("nasa93", offline=True)
    X, y = effort.load_dataset("nasa93", offline=True, return_X_y=True)
    estimates = effort.Cocomo81(**nasa.report.data["roles"]).fit(X, y).predict(X)
    assert np.median(np.abs(np.log(estimates / y))) < 0.5


def test_an_estimate_is_the_commands(sheet: pd.DataFrame, command: Callable[..., Any], tmp_path: Path) -> None:
    sheet.to_csv(tmp_path / "tasks.csv", index=False)
    expected = command("estimate", "tasks.csv", "--format", "json", "--rate", "90", "--chances", "85")
    for data in (sheet, pl.read_csv(tmp_path / "tasks.csv"), tmp_path / "tasks.csv"):
        answer = effort.estimate(data, rate=90, chances=[85])
        assert answer.report.data == expected
        assert list(answer["effort"]) == [project["effort"]["estimate"] for project in expected["projects"]]
        assert list(answer["row"]) == [56, 57, 58, 59, 60]
        assert isinstance(answer, pl.DataFrame if isinstance(data, pl.DataFrame) else pd.DataFrame)


def test_an_answer_shows_its_report_and_is_otherwise_a_frame(sheet: pd.DataFrame, tmp_path: Path) -> None:
    for library in ("pandas", "polars"):
        answer = effort.estimate(sheet, model=effort.Analogy(k=2), frame=library)
        assert "<iframe sandbox" in answer._repr_html_() and "<b>Task" not in answer._repr_html_()
        assert "iframe" not in answer.head(2)._repr_html_()
        assert pickle.loads(pickle.dumps(answer)).report == answer.report
    answer.report.save(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text() == answer.report.html


def test_an_estimate_leaves_out_what_is_not_known_ahead(sheet: pd.DataFrame) -> None:
    count = (sheet["hours"] / 10 * np.linspace(0.7, 1.3, len(sheet))).round().fillna(0)
    answer = effort.estimate(sheet.assign(merges=count))
    assert any("`merges`" in note and "`keep=`" in note for note in answer.report.notes)
    assert list(answer["effort"]) == list(effort.estimate(sheet)["effort"])


def test_a_plan_is_the_commands(command: Callable[..., Any], tmp_path: Path) -> None:
    resolved = pd.date_range("2026-01-01", "2026-12-31")
    tickets = pd.DataFrame({"key": [f"T-{number}" for number in range(365)], "resolved": resolved})
    tickets.to_csv(tmp_path / "tickets.csv", index=False)
    answer = effort.plan(tickets, items=45, chances=[50, 0.9], as_of=datetime.date(2026, 12, 31))
    options = ["--items", "45", "--chances", "50,90", "--as-of", "2026-12-31", "--format", "json"]
    assert answer.report.data == command("plan", "tickets.csv", *options)
    assert list(answer["chance"]) == [0.5, 0.9]
    # At a ticket a day, 45 are done in February.
    assert answer["date"][0].month == 2 and answer["date"][0] < answer["date"][1]


def test_a_regressor_gets_our_folds_and_statistics(history: pd.DataFrame) -> None:
    models = {"median": "median", "lasso": effort.Lasso(alpha=0.01), "theirs": DummyRegressor(strategy="median")}
    ranking = effort.study(history, models, split="kfold:3x2")
    assert ranking["model"][0] == "lasso"
    errors = dict(zip(ranking["model"], ranking["MAE"], strict=True))
    assert errors["theirs"] == pytest.approx(errors["median"], rel=1e-3)
    predictions = ranking.report.tables["predictions"].pivot(index=["repeat", "fold", "row"], columns="model")
    assert len(predictions) == 120 and not predictions["predicted"].isna().any().any()


def test_a_regressor_gets_numbers_unless_it_picks_its_own_columns(history: pd.DataFrame) -> None:
    by_name = make_pipeline(make_column_transformer(("passthrough", ["points"])), LinearRegression())
    ranking = effort.study(history, ["median", LinearRegression(), by_name])
    # Only the first sees the language.
    assert list(ranking["model"]) == ["LinearRegression", "LinearRegression-2", "median"]


def test_a_study_is_the_commands(history: pd.DataFrame, command: Callable[..., Any], tmp_path: Path) -> None:
    history.to_csv(tmp_path / "tasks.csv", index=False)
    command("study", "--data", "tasks.csv", "--models", "median,forest", "--out", "theirs", "--offline")
    effort.study({"tasks": history}, ["median", "forest"], out=tmp_path / "ours")
    assert (tmp_path / "ours/predictions.csv").read_text() == (tmp_path / "theirs/predictions.csv").read_text()


def test_an_own_model_may_be_the_reference() -> None:
    data = ["synthetic-function-points", effort.load_dataset("synthetic-use-case-points")]
    ranking = effort.study(data, ["power-law", DummyRegressor()], reference="DummyRegressor")
    assert "DummyRegressor" in ranking.report.summary
    assert len(set(ranking.report.tables["scores"]["dataset"])) == 2


def test_a_suite_stands_for_its_datasets() -> None:
    scores = effort.study("points", ["median"], offline=True).report.tables["scores"]
    assert len({name.split("-")[1] for name in scores["dataset"]}) == 14


def test_a_synthetic_frame_stays_labelled() -> None:
    frame = effort.load_dataset("synthetic-function-points")
    assert "synthetic" in effort.study(frame, ["median", "power-law"]).report.summary.lower()


BAD: dict[str, Callable[[Any], object]] = {
    "nothing to estimate": lambda frame: effort.estimate(frame),
    "no parameter `traget`": lambda frame: effort.estimate(frame, traget="hours"),  # type: ignore[call-arg]
    "`target=`": lambda frame: effort.estimate(frame.rename(columns={"hours": "x", "points": "y"})),
    "`lasos`.*`lasso`": lambda frame: effort.study(frame, ["lasos"]),
    "`split`": lambda frame: effort.study(frame, ["median"], split="halves"),
    "`deadline`": lambda frame: effort.plan(frame, deadline="soon"),
    "neither": lambda frame: effort.study(frame, [7]),
    "chian": lambda frame: effort.load_dataset("chian", offline=True),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_is_a_value_error_that_names_its_cause(message: str, history: pd.DataFrame) -> None:
    with pytest.raises(ValueError, match=message) as raised:
        BAD[message](history)
    assert " --" not in str(raised.value)


def test_a_loaded_frame_is_studied_as_its_dataset() -> None:
    by_name = effort.study("nasa93", ["median", "cocomo81"], offline=True)
    for library in ("pandas", "polars"):
        frame = effort.load_dataset("nasa93", offline=True, frame=library)
        assert list(effort.study(frame, ["median", "cocomo81"], offline=True)["MAE"]) == list(by_name["MAE"])


def test_a_model_that_cannot_run_and_a_plan_without_dates_give_warnings(history: pd.DataFrame) -> None:
    with pytest.warns(UserWarning, match="lacks cocomo81"):
        effort.study(history, ["median", "cocomo81"])
    with pytest.warns(UserWarning, match="history"):
        dates = effort.plan(pd.DataFrame({"resolved": pd.date_range("2026-01-05", periods=3)}), items=40)
    assert dates["date"].isna().all()


def test_missing_dates_in_a_lone_column_are_open_tickets() -> None:
    finished = pd.date_range("2026-01-01", "2026-12-31", freq="B")
    dates = effort.plan(pd.DataFrame({"resolved": [*finished, *[pd.NaT] * 7]}))
    assert len(dates.report.tables["tickets"]) == 7

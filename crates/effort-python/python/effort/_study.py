"""A comparison of our models and the user's own, on the same folds."""

import json
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native, _report, _tables
from ._answers import Roles, load_dataset, refuse_class
from ._estimator import Estimator
from ._report import Library

__all__ = ["study"]


def study(
    data: Any = None,
    models: Sequence[Any] | Mapping[str, Any] | None = None,
    *,
    split: str | None = None,
    folds: str | PathLike[str] | None = None,
    train_on: Any = None,
    warm_up: float | None = None,
    step: float | None = None,
    reference: str | None = None,
    rope: float | None = None,
    intervals: bool = False,
    level: float | None = None,
    encode: bool | None = None,
    seed: int = 0,
    out: str | PathLike[str] | None = None,
    offline: bool = False,
    frame: Library | None = None,
    **roles: Unpack[Roles],
) -> Any:
    """Compares models on held-out projects, as `effort study` does.

    It returns the ranking, best first. `report.tables` has the `scores` on each dataset, the `comparison` with the
    reference, and all `predictions`. A notebook shows the report.

    Parameters
    ----------
    data : data frame, path or dataset's name; or a list of them; or a dict of frames by name
        The names 'projects', which is the default, and 'points' stand for the suites of public datasets. A frame
        from `load_dataset` has its dataset's roles, unless it is changed or roles are given.
    models : list, or dict by name
        Names from the catalogue, estimators of this package, and any scikit-learn regressors. A regressor is cloned
        and fitted on each fold's training projects. The default is the whole catalogue.
    split : str
        'kfold:5', which is the default, 'kfold:5x3', 'loo', 'holdout:0.25x20', 'time' or 'time:COLUMN'.
    folds : path or 'reference'
        A file of folds, in the place of `split`.
    train_on : data frame, path or dataset's name
        Train on this, and test on each of `data`.
    warm_up, step : int or float
        For a split in time: the projects that the first fit learns from, and those between two fits. A float is a share.
    reference : str
        The model to compare the others with. The default is the better trivial baseline.
    rope : float
        The share of the MAE within which two models are as good as each other. The default is 0.05.
    intervals : bool
        Whether to give intervals to all models of the catalogue, which takes some more fits a fold.
    level : float
        The share of projects that an interval is to hold. The default is 0.8.
    encode : bool
        True gives other regressors an array of numbers, with labels as indicators and missing cells filled in, all
        learned from the training projects. False gives them a frame of the inputs as they are. By default a regressor
        gets the frame if it has a `ColumnTransformer` in it.
    seed : int
        The seed of the folds and of our models. Each model's own seed is drawn from this one and from its name.
    out : path
        A folder for the report and the predictions, from which an interrupted study goes on.
    offline : bool
        Never download a dataset.
    frame : 'pandas' or 'polars'
        The library of the result. The default is that of `data`.
    **roles
        See `Roles`.
    """
    library = _report.library_for(data, frame)
    ours: list[dict[str, object]] = []
    outside: list[tuple[str, bool, Callable[..., object]]] = []
    if hasattr(models, "shape"):
        raise ValueError("`study` takes one table that holds the efforts too, and then the models")
    for label, model in _labelled(models or []).items():
        refuse_class(model)
        if isinstance(model, str):
            ours.append({"name": model, "label": label})
        elif isinstance(model, Estimator):
            if given := model._given_roles():
                raise ValueError(f"all models of a study see the same columns: give `{given[0]}` to `study` itself")
            if model.random_state not in (0, None):
                raise ValueError(f"one seed decides all of a study: give `seed` to `study`, not a seed to `{label}`")
            ours.append(model._specification() | {"label": label})
        elif hasattr(model, "fit") and hasattr(model, "predict"):
            is_encoded = not _picks_columns(model) if encode is None else encode
            outside.append((label, is_encoded, _fit_and_predict(model, library)))
        else:
            raise ValueError(f"`{label}` is neither a model's name nor a regressor with `fit` and `predict`")
    if models is not None and not (ours or outside):
        raise ValueError("`models` is empty: name some, or leave it out to compare the whole catalogue")
    sources = _datasets(data, bool(roles)) + (_tables.sources(train_on, "training") if train_on is not None else [])
    options: dict[str, object] = {"models": None if models is None else ours}
    options |= {"split": split, "folds": folds, "seed": seed, "out": out}
    options |= {"trains_on_last": train_on is not None, "warm_up": warm_up, "step": step, "offline": offline}
    options |= {"reference": reference, "rope": rope, "intervals": intervals, "level": level, "code": _native.__file__}
    return _report.answer(_native.study(sources, _tables.to_json(roles), _tables.to_json(options), outside), library)


def _datasets(data: Any, has_roles: bool) -> list[_native.Table | str]:
    if data is None:
        return []
    if isinstance(data, Mapping):
        return [source for name, one in data.items() for source in _tables.sources(one, str(name))]
    several = data if isinstance(data, list | tuple) else [data]
    sources: list[_native.Table | str] = []
    for place, one in enumerate(several, 1):
        name = _loaded_name(one)
        # The dataset itself also has the groups, times and experts' estimates that its frame has no columns for.
        if (
            name
            and not has_roles
            and one.equals(load_dataset(name, offline=True, frame=_report.library_for(one, None)))
        ):
            sources.append(name)
        else:
            sources += _tables.sources(one, name or ("projects" if len(several) == 1 else f"projects-{place}"))
    return sources


def _loaded_name(table: Any) -> str | None:
    """The dataset's name, if `load_dataset` made the frame."""
    report = getattr(table, "__dict__", {}).get("report")
    return str(report.data["name"]) if report and "roles" in report.data else None


def _labelled(models: Any) -> dict[str, Any]:
    """The models by distinct names. A pipeline is called after its last step."""
    if isinstance(models, Mapping):
        return {str(label): model for label, model in models.items()}
    labelled: dict[str, Any] = {}
    for model in models if isinstance(models, list | tuple) else [models]:
        last = model.steps[-1][1] if hasattr(model, "steps") else model
        name = model if isinstance(model, str) else model.model_name if isinstance(model, Estimator) else None
        label = name = name or type(last).__name__
        count = 1
        while label.lower() in map(str.lower, labelled):
            count += 1
            label = f"{name}-{count}"
        labelled[label] = model
    return labelled


def _picks_columns(model: Any) -> bool:
    parts = model.get_params(deep=True).values() if hasattr(model, "get_params") else ()
    return any(
        isinstance(part, Estimator) or _tables.is_instance(part, "sklearn.compose", "ColumnTransformer")
        for part in parts
    )


def _fit_and_predict(model: Any, library: Library) -> Callable[..., NDArray[np.float64]]:
    def table(inputs: str | tuple[bytearray, int, int]) -> Any:
        if isinstance(inputs, str):
            return _report.frame(json.loads(inputs), library)
        return _tables.floats(inputs[0]).reshape(inputs[1:])

    def run(training: Any, efforts: bytearray, test: Any) -> NDArray[np.float64]:
        from sklearn.base import clone

        fresh = clone(model, safe=False)
        fresh.fit(table(training), _tables.floats(efforts))
        return np.ascontiguousarray(fresh.predict(table(test)), np.float64).ravel()

    return run

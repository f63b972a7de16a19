"""Makes a class of each model in the catalogue, so that a new model needs no Python."""

import inspect
import json
import keyword
import textwrap
from os import PathLike
from typing import Any, NamedTuple

from . import _native
from ._estimator import ROLES, Estimator


class Parameter(NamedTuple):
    name: str
    annotation: str
    default: object
    description: str


# The parameters that every estimator has.
COMMON = [Parameter("random_state", "int | RandomState | None", 0, "The seed of all randomness. None stands for 0.")]
COMMON += [Parameter(name, annotation, None, text) for name, (annotation, text) in ROLES.items()]


def _default(value: Any) -> object:
    """A value from the catalogue as a default, which scikit-learn does not allow to be mutable."""
    return tuple(value) if isinstance(value, list) else None if isinstance(value, dict) else value


def _python_name(name: str) -> str:
    name = name.replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def _own_parameter(parameter: dict[str, Any]) -> Parameter:
    kinds = {"count": "int", "number": "float", "flag": "bool", "text": "str", "list": "Sequence[Any]"}
    kinds |= {"nested": "Mapping[str, Any]", "words": f"Literal[{', '.join(map(json.dumps, parameter['words']))}]"}
    one = " | ".join(kinds[kind] for kind in parameter["kinds"]) or "Any"
    is_nested = isinstance(parameter["default"], dict)
    annotation = f"{one} | Sequence[{one}]" if parameter["tunable"] else one
    annotation += " | None" if parameter["optional"] or is_nested else ""
    description = f"{parameter['meaning']}." if parameter["meaning"] else ""
    if is_nested:
        description += f" Give the entries to change in {parameter['default']!r}."
    elif parameter["tunable"]:
        description += " Of several values, the fit chooses one by cross-validation."
    return Parameter(_python_name(parameter["name"]), annotation, _default(parameter["default"]), description.strip())


def own_parameters(model: dict[str, Any]) -> list[Parameter]:
    return [_own_parameter(parameter) for parameter in model["parameters"]]


def docstring(model: dict[str, Any], parameters: list[Parameter]) -> str:
    about = f"This is the model `{model['name']}`, of the family `{model['family']}`. docs/models describes its method."
    lines = [*textwrap.wrap(f"{model['summary']}.", 110), "", about]
    lines += ["", "Parameters", "----------"] if parameters else []
    for name, annotation, default, description in parameters:
        lines += textwrap.wrap(f"{name} : {annotation}, default={default!r}", 110, subsequent_indent=" " * 8)
        lines += textwrap.wrap(description, 110, initial_indent=" " * 4, subsequent_indent=" " * 4)
    return "\n".join(lines)


def _class_of(model: dict[str, Any]) -> type[Estimator]:
    listed = own_parameters(model) + COMMON
    defaults = {parameter.name: parameter.default for parameter in listed}
    own = {_python_name(parameter["name"]): parameter["name"] for parameter in model["parameters"]}

    def __init__(self: Estimator, **given: object) -> None:
        for name in given:
            if _python_name(name) not in defaults:
                raise TypeError(f"{model['class']} has no parameter `{name}`; it has {', '.join(defaults)}")
        self.__dict__.update(defaults | {_python_name(name): value for name, value in given.items()})

    keyword_only = inspect.Parameter.KEYWORD_ONLY
    keywords = [inspect.Parameter(it.name, keyword_only, default=it.default, annotation=it.annotation) for it in listed]
    itself = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    vars(__init__)["__signature__"] = inspect.Signature([itself, *keywords])
    members = {"__init__": __init__, "__doc__": docstring(model, listed), "__module__": "effort"}
    members |= {"model_name": model["name"]}
    members |= {"_defaults": defaults, "_own": own, "_is_trivial": model["trivial"], "_takes_arrays": model["arrays"]}
    return type(model["class"], (Estimator,), members)


MODELS: list[dict[str, Any]] = json.loads(_native.catalogue())
CLASSES = {model["name"]: _class_of(model) for model in MODELS}


def models() -> dict[str, type[Estimator]]:
    """Each model's class, by the name that the command gives it."""
    return dict(CLASSES)


def load(path: str | PathLike[str]) -> Estimator:
    """The fitted estimator in a model file, which `Estimator.save` or `effort fit` wrote."""
    fitted = _native.Fitted.load(path)
    saved = json.loads(fitted.description())
    kind = CLASSES[saved["name"]]
    changed = {name: value for name, value in saved["changed"].items() if name in kind._own.values()}
    estimator = kind(random_state=saved["seed"], **changed)
    estimator._adopt(fitted, saved["columns"], True, {})
    estimator.notes_ = []
    return estimator

# Written from the catalogue by `python -m effort._stubs`.
# fmt: off
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Unpack

from numpy.random import RandomState

from ._catalogue import load as load
from ._catalogue import models as models
from ._estimator import Estimator

class _Common(TypedDict, total=False):
    random_state: int | RandomState | None
    """The seed of all randomness. None stands for 0."""
    size: str | int | None
    """The column that holds the size. A number is a column's place, counted from 0."""
    expert: str | int | None
    """The column that holds a person's estimate of the effort."""
    group: str | int | None
    """A column whose rows of one value stay on one side of every inner split."""
    time: str | int | None
    """The column of dates or numbers that orders the projects."""
    category: Sequence[str | int] | str | None
    """Columns that hold labels, even if they look like numbers."""
    ignore: Sequence[str | int] | str | None
    """Columns to leave out."""
    keep: Sequence[str | int] | str | None
    """Columns that are known ahead, so that no leak is suspected in them."""
    size_unit: str | None
    """The unit of the size, such as 'kloc', where its name does not give it."""
    effort_unit: str | None
    """The unit of `y`, such as 'hours' or 'story-points'."""

class Auto(Estimator):
    """The default: Bayesian regression averaged with trees on laws of size.

    This is the model `auto`, of the family `auto`. docs/models describes its method.

    Parameters
    ----------
    cocomo : bool, default=True
        Whether to start from COCOMO's multipliers, where columns are named after its drivers.
    """

    def __init__(
        self, *,
        cocomo: bool = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Median(Estimator):
    """The median of the past projects, whatever the inputs.

    This is the model `median`, of the family `median`. docs/models describes its method.
    """

    def __init__(
        self,
        **common: Unpack[_Common],
    ) -> None: ...

class RecentMedian(Estimator):
    """The median of the latest 200 projects.

    This is the model `recent-median`, of the family `median`. docs/models describes its method.

    Parameters
    ----------
    count : int, default=200
        How many of the latest projects count.
    """

    def __init__(
        self, *,
        count: int = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class PowerLaw(Estimator):
    """A power of the size, by least squares on logs.

    This is the model `power-law`, of the family `power-law`. docs/models describes its method.
    """

    def __init__(
        self,
        **common: Unpack[_Common],
    ) -> None: ...

class Atlm(Estimator):
    """Least squares on each variable's least skewed form.

    This is the model `atlm`, of the family `atlm`. docs/models describes its method.
    """

    def __init__(
        self,
        **common: Unpack[_Common],
    ) -> None: ...

class Lp4ee(Estimator):
    """Least absolute error with weights that are never negative.

    This is the model `lp4ee`, of the family `lp4ee`. docs/models describes its method.
    """

    def __init__(
        self,
        **common: Unpack[_Common],
    ) -> None: ...

class Analogy(Estimator):
    """The mean of the most similar past projects.

    This is the model `analogy`, of the family `analogy`. docs/models describes its method.

    Parameters
    ----------
    k : int | Sequence[int], default=(3, 1, 2, 5, 10)
        The projects behind an estimate. Of several values, the fit chooses one by cross-validation.
    weighting : Literal["equal", "size-first"], default='equal'
        With `size-first`, the size counts twice as much as all other columns together.
    """

    def __init__(
        self, *,
        k: int | Sequence[int] = ...,
        weighting: Literal["equal", "size-first"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Lasso(Estimator):
    """Least squares on logs, with a penalty that drops weak inputs.

    This is the model `lasso`, of the family `lasso`. docs/models describes its method.

    Parameters
    ----------
    alpha : float | Sequence[float], default=(0.3, 0.2, 0.1, 0.07, 0.05, 0.03, 0.02, 0.01, 0.005, 0.002)
        The weight of the penalty. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        alpha: float | Sequence[float] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Stepwise(Estimator):
    """Least squares on logs, with terms chosen by AIC and ANOVA.

    This is the model `stepwise`, of the family `stepwise`. docs/models describes its method.

    Parameters
    ----------
    reduction : Literal["none", "coded", "sums"], default='none'
        `coded` or `sums` first reduces the inputs by a stepwise regression.
    rows_per_coefficient : int, default=5
        The projects that each coefficient needs.
    significance : float, default=0.05
        The p-value above which a term is removed.
    """

    def __init__(
        self, *,
        reduction: Literal["none", "coded", "sums"] = ...,
        rows_per_coefficient: int = ...,
        significance: float = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TextRidge(Estimator):
    """Ridge regression on the words of the text, and on nothing else.

    This is the model `text-ridge`, of the family `text-ridge`. docs/models describes its method.
    """

    def __init__(
        self,
        **common: Unpack[_Common],
    ) -> None: ...

class Isbsg(Estimator):
    """A published equation for ISBSG projects, with no training.

    This is the model `isbsg`, of the family `isbsg`. docs/models describes its method.
    """

    def __init__(
        self,
        **common: Unpack[_Common],
    ) -> None: ...

class Forest(Estimator):
    """Random forest on log effort.

    This is the model `forest`, of the family `forest`. docs/models describes its method.

    Parameters
    ----------
    bootstrap : bool, default=True
        Whether a tree draws its projects, rather than taking them all.
    cuts : Literal["best", "random"], default='best'
        `best`, or `random` as in extra trees.
    depth : int | Sequence[int] | None, default=None
        The most cuts from the root to a leaf, if there is a limit. Of several values, the fit chooses one by
        cross-validation.
    features : float | Sequence[float], default=1.0
        The share of the features that each node tries. Of several values, the fit chooses one by cross-
        validation.
    leaf : int | Sequence[int], default=1
        The fewest projects in a leaf. Of several values, the fit chooses one by cross-validation.
    trees : int | Sequence[int], default=300
        The number of trees. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        bootstrap: bool = ...,
        cuts: Literal["best", "random"] = ...,
        depth: int | Sequence[int] | None = ...,
        features: float | Sequence[float] = ...,
        leaf: int | Sequence[int] = ...,
        trees: int | Sequence[int] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Boosting(Estimator):
    """Gradient boosting of small trees on log effort.

    This is the model `boosting`, of the family `forest`. docs/models describes its method.

    Parameters
    ----------
    cuts : Literal["best", "random"], default='best'
        `best`, or `random` as in extra trees.
    depth : int | Sequence[int], default=3
        The most cuts from the root to a leaf, if there is a limit. Of several values, the fit chooses one by
        cross-validation.
    features : float, default=1.0
        The share of the features that each node tries.
    leaf : int | Sequence[int], default=1
        The fewest projects in a leaf. Of several values, the fit chooses one by cross-validation.
    rate : float | Sequence[float], default=0.1
        The share of each tree's prediction that is added. Of several values, the fit chooses one by cross-
        validation.
    rounds : int | Sequence[int], default=(100, 50, 25)
        The number of trees. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        cuts: Literal["best", "random"] = ...,
        depth: int | Sequence[int] = ...,
        features: float = ...,
        leaf: int | Sequence[int] = ...,
        rate: float | Sequence[float] = ...,
        rounds: int | Sequence[int] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Cart(Estimator):
    """One regression tree, by smartcore.

    This is the model `cart`, of the family `forest`. docs/models describes its method.

    Parameters
    ----------
    depth : int | None, default=None
        The most cuts from the root to a leaf, if there is a limit.
    leaf : int | Sequence[int], default=(5, 2, 10, 20)
        The fewest projects in a leaf. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        depth: int | None = ...,
        leaf: int | Sequence[int] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class SmartcoreForest(Estimator):
    """Random forest, by smartcore.

    This is the model `smartcore-forest`, of the family `forest`. docs/models describes its method.

    Parameters
    ----------
    depth : int | None, default=None
        The most cuts from the root to a leaf, if there is a limit.
    features : float | Sequence[float], default=1.0
        The share of the features that each node tries. Of several values, the fit chooses one by cross-
        validation.
    leaf : int | Sequence[int], default=1
        The fewest projects in a leaf. Of several values, the fit chooses one by cross-validation.
    trees : int, default=100
        The number of trees.
    """

    def __init__(
        self, *,
        depth: int | None = ...,
        features: float | Sequence[float] = ...,
        leaf: int | Sequence[int] = ...,
        trees: int = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class ElasticNet(Estimator):
    """Lasso and ridge penalties together, by linfa.

    This is the model `elastic-net`, of the family `lasso`. docs/models describes its method.

    Parameters
    ----------
    alpha : float | Sequence[float], default=(0.3, 0.1, 0.03, 0.01)
        The weight of the penalty. Of several values, the fit chooses one by cross-validation.
    l1_ratio : float | Sequence[float], default=0.5
        The lasso's share of the penalty; the rest is the ridge's. Of several values, the fit chooses one by
        cross-validation.
    """

    def __init__(
        self, *,
        alpha: float | Sequence[float] = ...,
        l1_ratio: float | Sequence[float] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class SvrLinear(Estimator):
    """Support vector regression with a linear kernel.

    This is the model `svr-linear`, of the family `svr`. docs/models describes its method.

    Parameters
    ----------
    c : float | Sequence[float], default=(0.3, 1.0, 3.0)
        The cost of an error past ε. Of several values, the fit chooses one by cross-validation.
    epsilon : float | Sequence[float], default=0.1
        The error that costs nothing, in standard deviations of ln effort. Of several values, the fit chooses one
        by cross-validation.
    gamma : float | Sequence[float], default=1.0
        The kernel's γ, times the number of input columns. Of several values, the fit chooses one by cross-
        validation.
    kernel : Literal["linear", "quadratic", "cubic", "rbf"], default='linear'
        The kernel.
    """

    def __init__(
        self, *,
        c: float | Sequence[float] = ...,
        epsilon: float | Sequence[float] = ...,
        gamma: float | Sequence[float] = ...,
        kernel: Literal["linear", "quadratic", "cubic", "rbf"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class SvrQuadratic(Estimator):
    """Support vector regression with a quadratic kernel.

    This is the model `svr-quadratic`, of the family `svr`. docs/models describes its method.

    Parameters
    ----------
    c : float | Sequence[float], default=(1.0, 3.0, 10.0)
        The cost of an error past ε. Of several values, the fit chooses one by cross-validation.
    epsilon : float | Sequence[float], default=0.1
        The error that costs nothing, in standard deviations of ln effort. Of several values, the fit chooses one
        by cross-validation.
    gamma : float | Sequence[float], default=0.1
        The kernel's γ, times the number of input columns. Of several values, the fit chooses one by cross-
        validation.
    kernel : Literal["linear", "quadratic", "cubic", "rbf"], default='quadratic'
        The kernel.
    """

    def __init__(
        self, *,
        c: float | Sequence[float] = ...,
        epsilon: float | Sequence[float] = ...,
        gamma: float | Sequence[float] = ...,
        kernel: Literal["linear", "quadratic", "cubic", "rbf"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class SvrCubic(Estimator):
    """Support vector regression with a cubic kernel.

    This is the model `svr-cubic`, of the family `svr`. docs/models describes its method.

    Parameters
    ----------
    c : float | Sequence[float], default=(0.5, 2.0, 6.0)
        The cost of an error past ε. Of several values, the fit chooses one by cross-validation.
    epsilon : float | Sequence[float], default=0.1
        The error that costs nothing, in standard deviations of ln effort. Of several values, the fit chooses one
        by cross-validation.
    gamma : float | Sequence[float], default=0.1
        The kernel's γ, times the number of input columns. Of several values, the fit chooses one by cross-
        validation.
    kernel : Literal["linear", "quadratic", "cubic", "rbf"], default='cubic'
        The kernel.
    """

    def __init__(
        self, *,
        c: float | Sequence[float] = ...,
        epsilon: float | Sequence[float] = ...,
        gamma: float | Sequence[float] = ...,
        kernel: Literal["linear", "quadratic", "cubic", "rbf"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class SvrRbf(Estimator):
    """Support vector regression with a Gaussian kernel.

    This is the model `svr-rbf`, of the family `svr`. docs/models describes its method.

    Parameters
    ----------
    c : float | Sequence[float], default=(5.0, 25.0)
        The cost of an error past ε. Of several values, the fit chooses one by cross-validation.
    epsilon : float | Sequence[float], default=0.1
        The error that costs nothing, in standard deviations of ln effort. Of several values, the fit chooses one
        by cross-validation.
    gamma : float | Sequence[float], default=(0.01, 0.05)
        The kernel's γ, times the number of input columns. Of several values, the fit chooses one by cross-
        validation.
    kernel : Literal["linear", "quadratic", "cubic", "rbf"], default='rbf'
        The kernel.
    """

    def __init__(
        self, *,
        c: float | Sequence[float] = ...,
        epsilon: float | Sequence[float] = ...,
        gamma: float | Sequence[float] = ...,
        kernel: Literal["linear", "quadratic", "cubic", "rbf"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Cocomo81(Estimator):
    """Intermediate COCOMO 81, as published.

    This is the model `cocomo81`, of the family `cocomo`. docs/models describes its method.

    Parameters
    ----------
    mode : Literal["organic", "semidetached", "embedded"], default='semidetached'
        The development mode of a project that states none.
    variant : Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"],
            default='intermediate'
        The version of COCOMO, which decides the drivers.
    """

    def __init__(
        self, *,
        mode: Literal["organic", "semidetached", "embedded"] = ...,
        variant: Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Cocomo2(Estimator):
    """COCOMO II.2000, as published.

    This is the model `cocomo2`, of the family `cocomo`. docs/models describes its method.

    Parameters
    ----------
    mode : Literal["organic", "semidetached", "embedded"], default='semidetached'
        The development mode of a project that states none.
    variant : Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"],
            default='post-architecture'
        The version of COCOMO, which decides the drivers.
    """

    def __init__(
        self, *,
        mode: Literal["organic", "semidetached", "embedded"] = ...,
        variant: Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class CocomoCalibrated(Estimator):
    """COCOMO with A and B fitted to the history.

    This is the model `cocomo-calibrated`, of the family `cocomo`. docs/models describes its method.

    Parameters
    ----------
    variant : Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"] |
            None, default=None
        The version of COCOMO, which decides the drivers.
    """

    def __init__(
        self, *,
        variant: Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"] | None = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class CocomoNet(Estimator):
    """COCOMO as a network that learns its multipliers.

    This is the model `cocomo-net`, of the family `cocomo`. docs/models describes its method.

    Parameters
    ----------
    epochs : int, default=500
        The passes over the history.
    form : Literal["consistent", "printed"], default='consistent'
        `consistent`, or `printed` for the paper's own equations.
    mode : Literal["organic", "semidetached", "embedded"], default='semidetached'
        The development mode of a project that states none.
    pull : float, default=10.0
        The pull toward the start.
    rate : float | None, default=None
        The learning rate.
    rates : Mapping[str, Any] | None, default=None
        What multiplies each driver's rate; at 0 its weight stays. Give the entries to change in {'acap': 1.0,
        'aexp': 1.0, 'apex': 1.0, 'cplx': 1.0, 'data': 1.0, 'docu': 1.0, 'fcil': 1.0, 'flex': 1.0, 'lexp': 1.0,
        'ltex': 1.0, 'modp': 1.0, 'pcap': 1.0, 'pcon': 1.0, 'pdif': 1.0, 'pers': 1.0, 'plex': 1.0, 'pmat': 1.0,
        'prec': 1.0, 'prex': 1.0, 'pvol': 1.0, 'rcpx': 1.0, 'rely': 1.0, 'resl': 1.0, 'ruse': 1.0, 'sced': 1.0,
        'site': 1.0, 'stor': 1.0, 'team': 1.0, 'time': 1.0, 'tool': 1.0, 'turn': 1.0, 'vexp': 1.0, 'virt': 1.0}.
    start : Literal["calibrated", "published"], default='calibrated'
        Whether A and B start as calibrated or as published.
    variant : Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"] |
            None, default=None
        The version of COCOMO, which decides the drivers.
    """

    def __init__(
        self, *,
        epochs: int = ...,
        form: Literal["consistent", "printed"] = ...,
        mode: Literal["organic", "semidetached", "embedded"] = ...,
        pull: float = ...,
        rate: float | None = ...,
        rates: Mapping[str, Any] | None = ...,
        start: Literal["calibrated", "published"] = ...,
        variant: Literal["basic", "intermediate", "post-architecture", "earlier-post-architecture", "early-design"] | None = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TaguchiL9(Estimator):
    """A 3-1 network for each band of effort, trained by the array L9.

    This is the model `taguchi-l9`, of the family `taguchi`. docs/models describes its method.

    Parameters
    ----------
    activation : Literal["sigmoid", "tanh"], default='sigmoid'
        The units' activation.
    bands : int, default=6
        The most bands of effort.
    cost : Literal["log-ratio", "mre"], default='log-ratio'
        What the search minimises; `mre` is the papers' cost.
    design : Mapping[str, Any] | None, default=None
        The orthogonal array, the network's wiring, and each weight's column. Give the entries to change in
        {'array': 'l9', 'columns': None, 'wiring': {'bias': 'output', 'layers': [3, 1]}}.
    inputs : Literal["papers", "selected"], default='papers'
        The `papers` inputs where they exist, or always `selected` ones.
    projects_per_band : int, default=5
        There is at most one band for so many projects.
    search : Mapping[str, Any] | None, default=None
        When the search stops. Give the entries to change in {'iterations': 30, 'tolerance': 0.01}.
    within : Literal["network", "median"], default='network'
        What estimates within a band: its `network`, or its `median`.
    """

    def __init__(
        self, *,
        activation: Literal["sigmoid", "tanh"] = ...,
        bands: int = ...,
        cost: Literal["log-ratio", "mre"] = ...,
        design: Mapping[str, Any] | None = ...,
        inputs: Literal["papers", "selected"] = ...,
        projects_per_band: int = ...,
        search: Mapping[str, Any] | None = ...,
        within: Literal["network", "median"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TaguchiL12(Estimator):
    """A 4-2-1 network for each band of effort, trained by the array L12.

    This is the model `taguchi-l12`, of the family `taguchi`. docs/models describes its method.

    Parameters
    ----------
    activation : Literal["sigmoid", "tanh"], default='sigmoid'
        The units' activation.
    bands : int, default=6
        The most bands of effort.
    cost : Literal["log-ratio", "mre"], default='log-ratio'
        What the search minimises; `mre` is the papers' cost.
    design : Mapping[str, Any] | None, default=None
        The orthogonal array, the network's wiring, and each weight's column. Give the entries to change in
        {'array': 'l12', 'columns': None, 'wiring': {'bias': 'output', 'layers': [4, 2, 1]}}.
    inputs : Literal["papers", "selected"], default='papers'
        The `papers` inputs where they exist, or always `selected` ones.
    projects_per_band : int, default=5
        There is at most one band for so many projects.
    search : Mapping[str, Any] | None, default=None
        When the search stops. Give the entries to change in {'iterations': 30, 'tolerance': 0.01}.
    within : Literal["network", "median"], default='network'
        What estimates within a band: its `network`, or its `median`.
    """

    def __init__(
        self, *,
        activation: Literal["sigmoid", "tanh"] = ...,
        bands: int = ...,
        cost: Literal["log-ratio", "mre"] = ...,
        design: Mapping[str, Any] | None = ...,
        inputs: Literal["papers", "selected"] = ...,
        projects_per_band: int = ...,
        search: Mapping[str, Any] | None = ...,
        within: Literal["network", "median"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TaguchiL16(Estimator):
    """A 6-2-1 network for each band of effort, trained by the array L16.

    This is the model `taguchi-l16`, of the family `taguchi`. docs/models describes its method.

    Parameters
    ----------
    activation : Literal["sigmoid", "tanh"], default='sigmoid'
        The units' activation.
    bands : int, default=6
        The most bands of effort.
    cost : Literal["log-ratio", "mre"], default='log-ratio'
        What the search minimises; `mre` is the papers' cost.
    design : Mapping[str, Any] | None, default=None
        The orthogonal array, the network's wiring, and each weight's column. Give the entries to change in
        {'array': 'l16', 'columns': None, 'wiring': {'bias': 'output', 'layers': [6, 2, 1]}}.
    inputs : Literal["papers", "selected"], default='papers'
        The `papers` inputs where they exist, or always `selected` ones.
    projects_per_band : int, default=5
        There is at most one band for so many projects.
    search : Mapping[str, Any] | None, default=None
        When the search stops. Give the entries to change in {'iterations': 30, 'tolerance': 0.01}.
    within : Literal["network", "median"], default='network'
        What estimates within a band: its `network`, or its `median`.
    """

    def __init__(
        self, *,
        activation: Literal["sigmoid", "tanh"] = ...,
        bands: int = ...,
        cost: Literal["log-ratio", "mre"] = ...,
        design: Mapping[str, Any] | None = ...,
        inputs: Literal["papers", "selected"] = ...,
        projects_per_band: int = ...,
        search: Mapping[str, Any] | None = ...,
        within: Literal["network", "median"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TaguchiL18(Estimator):
    """A 3-2-1 network for each band of effort, trained by the array L18.

    This is the model `taguchi-l18`, of the family `taguchi`. docs/models describes its method.

    Parameters
    ----------
    activation : Literal["sigmoid", "tanh"], default='sigmoid'
        The units' activation.
    bands : int, default=6
        The most bands of effort.
    cost : Literal["log-ratio", "mre"], default='log-ratio'
        What the search minimises; `mre` is the papers' cost.
    design : Mapping[str, Any] | None, default=None
        The orthogonal array, the network's wiring, and each weight's column. Give the entries to change in
        {'array': 'l18', 'columns': None, 'wiring': {'bias': 'none', 'layers': [3, 2, 1]}}.
    inputs : Literal["papers", "selected"], default='papers'
        The `papers` inputs where they exist, or always `selected` ones.
    projects_per_band : int, default=5
        There is at most one band for so many projects.
    search : Mapping[str, Any] | None, default=None
        When the search stops. Give the entries to change in {'iterations': 30, 'tolerance': 0.01}.
    within : Literal["network", "median"], default='network'
        What estimates within a band: its `network`, or its `median`.
    """

    def __init__(
        self, *,
        activation: Literal["sigmoid", "tanh"] = ...,
        bands: int = ...,
        cost: Literal["log-ratio", "mre"] = ...,
        design: Mapping[str, Any] | None = ...,
        inputs: Literal["papers", "selected"] = ...,
        projects_per_band: int = ...,
        search: Mapping[str, Any] | None = ...,
        within: Literal["network", "median"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TaguchiL27(Estimator):
    """A 3-3-1 network for each band of effort, trained by the array L27.

    This is the model `taguchi-l27`, of the family `taguchi`. docs/models describes its method.

    Parameters
    ----------
    activation : Literal["sigmoid", "tanh"], default='sigmoid'
        The units' activation.
    bands : int, default=6
        The most bands of effort.
    cost : Literal["log-ratio", "mre"], default='log-ratio'
        What the search minimises; `mre` is the papers' cost.
    design : Mapping[str, Any] | None, default=None
        The orthogonal array, the network's wiring, and each weight's column. Give the entries to change in
        {'array': 'l27', 'columns': None, 'wiring': {'bias': 'output', 'layers': [3, 3, 1]}}.
    inputs : Literal["papers", "selected"], default='papers'
        The `papers` inputs where they exist, or always `selected` ones.
    projects_per_band : int, default=5
        There is at most one band for so many projects.
    search : Mapping[str, Any] | None, default=None
        When the search stops. Give the entries to change in {'iterations': 30, 'tolerance': 0.01}.
    within : Literal["network", "median"], default='network'
        What estimates within a band: its `network`, or its `median`.
    """

    def __init__(
        self, *,
        activation: Literal["sigmoid", "tanh"] = ...,
        bands: int = ...,
        cost: Literal["log-ratio", "mre"] = ...,
        design: Mapping[str, Any] | None = ...,
        inputs: Literal["papers", "selected"] = ...,
        projects_per_band: int = ...,
        search: Mapping[str, Any] | None = ...,
        within: Literal["network", "median"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TaguchiL36(Estimator):
    """A 3-4-2-1 network for each band of effort, trained by the array L36.

    This is the model `taguchi-l36`, of the family `taguchi`. docs/models describes its method.

    Parameters
    ----------
    activation : Literal["sigmoid", "tanh"], default='sigmoid'
        The units' activation.
    bands : int, default=6
        The most bands of effort.
    cost : Literal["log-ratio", "mre"], default='log-ratio'
        What the search minimises; `mre` is the papers' cost.
    design : Mapping[str, Any] | None, default=None
        The orthogonal array, the network's wiring, and each weight's column. Give the entries to change in
        {'array': 'l36', 'columns': None, 'wiring': {'bias': 'output', 'layers': [3, 4, 2, 1]}}.
    inputs : Literal["papers", "selected"], default='papers'
        The `papers` inputs where they exist, or always `selected` ones.
    projects_per_band : int, default=5
        There is at most one band for so many projects.
    search : Mapping[str, Any] | None, default=None
        When the search stops. Give the entries to change in {'iterations': 30, 'tolerance': 0.01}.
    within : Literal["network", "median"], default='network'
        What estimates within a band: its `network`, or its `median`.
    """

    def __init__(
        self, *,
        activation: Literal["sigmoid", "tanh"] = ...,
        bands: int = ...,
        cost: Literal["log-ratio", "mre"] = ...,
        design: Mapping[str, Any] | None = ...,
        inputs: Literal["papers", "selected"] = ...,
        projects_per_band: int = ...,
        search: Mapping[str, Any] | None = ...,
        within: Literal["network", "median"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class TaguchiL36Prime(Estimator):
    """A 4-3-1 network for each band of effort, trained by the array L36-prime.

    This is the model `taguchi-l36-prime`, of the family `taguchi`. docs/models describes its method.

    Parameters
    ----------
    activation : Literal["sigmoid", "tanh"], default='sigmoid'
        The units' activation.
    bands : int, default=6
        The most bands of effort.
    cost : Literal["log-ratio", "mre"], default='log-ratio'
        What the search minimises; `mre` is the papers' cost.
    design : Mapping[str, Any] | None, default=None
        The orthogonal array, the network's wiring, and each weight's column. Give the entries to change in
        {'array': 'l36', 'columns': [12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 1, 2, 3, 4, 23], 'wiring':
        {'bias': 'output', 'layers': [4, 3, 1]}}.
    inputs : Literal["papers", "selected"], default='papers'
        The `papers` inputs where they exist, or always `selected` ones.
    projects_per_band : int, default=5
        There is at most one band for so many projects.
    search : Mapping[str, Any] | None, default=None
        When the search stops. Give the entries to change in {'iterations': 30, 'tolerance': 0.01}.
    within : Literal["network", "median"], default='network'
        What estimates within a band: its `network`, or its `median`.
    """

    def __init__(
        self, *,
        activation: Literal["sigmoid", "tanh"] = ...,
        bands: int = ...,
        cost: Literal["log-ratio", "mre"] = ...,
        design: Mapping[str, Any] | None = ...,
        inputs: Literal["papers", "selected"] = ...,
        projects_per_band: int = ...,
        search: Mapping[str, Any] | None = ...,
        within: Literal["network", "median"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class AnfisGrid(Estimator):
    """ANFIS, started from a grid of fuzzy sets.

    This is the model `anfis-grid`, of the family `fuzzy`. docs/models describes its method.

    Parameters
    ----------
    checking : float, default=0.25
        The share of the projects that choose the epoch.
    epochs : int, default=30
        The most epochs.
    inputs : int | str | Sequence[int | str], default='auto'
        `auto`, `all`, a number of inputs, or the names of columns. Of several values, the fit chooses one by
        cross-validation.
    learn_slopes : bool, default=False
        Whether a bell's slope is learned.
    reduction : Literal["none", "coded", "sums"], default='none'
        `coded` or `sums` first reduces the inputs by a stepwise regression.
    ridge : float | Sequence[float], default=(10.0, 1.0)
        The pull toward the linear fit; 0 is the textbook's. Of several values, the fit chooses one by cross-
        validation.
    rules : Any | None, default=None
        A .fis file with the rules to start from.
    sets : int | Sequence[int], default=(2, 3)
        The fuzzy sets of each input. Of several values, the fit chooses one by cross-validation.
    shape : Literal["bell", "gaussian", "triangle", "trapezoid"], default='bell'
        The shape of each fuzzy set.
    step : float, default=0.01
        The first gradient step, in standard deviations of the inputs.
    """

    def __init__(
        self, *,
        checking: float = ...,
        epochs: int = ...,
        inputs: int | str | Sequence[int | str] = ...,
        learn_slopes: bool = ...,
        reduction: Literal["none", "coded", "sums"] = ...,
        ridge: float | Sequence[float] = ...,
        rules: Any | None = ...,
        sets: int | Sequence[int] = ...,
        shape: Literal["bell", "gaussian", "triangle", "trapezoid"] = ...,
        step: float = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class AnfisSubtractive(Estimator):
    """ANFIS, started by subtractive clustering.

    This is the model `anfis-subtractive`, of the family `fuzzy`. docs/models describes its method.

    Parameters
    ----------
    accept : float, default=0.5
        A point with this share of the first centre's potential becomes a centre.
    checking : float, default=0.25
        The share of the projects that choose the epoch.
    epochs : int, default=30
        The most epochs.
    inputs : int | str | Sequence[int | str], default='auto'
        `auto`, `all`, a number of inputs, or the names of columns. Of several values, the fit chooses one by
        cross-validation.
    learn_slopes : bool, default=False
        Whether a bell's slope is learned.
    radius : float | Sequence[float], default=(0.8, 0.5)
        A cluster's reach, as a share of each input's range. Of several values, the fit chooses one by cross-
        validation.
    reduction : Literal["none", "coded", "sums"], default='none'
        `coded` or `sums` first reduces the inputs by a stepwise regression.
    reject : float, default=0.15
        A point with less than this share of that potential ends the search.
    ridge : float | Sequence[float], default=(10.0, 1.0)
        The pull toward the linear fit; 0 is the textbook's. Of several values, the fit chooses one by cross-
        validation.
    rules : Any | None, default=None
        A .fis file with the rules to start from.
    shape : Literal["bell", "gaussian", "triangle", "trapezoid"], default='gaussian'
        The shape of each fuzzy set.
    squash : float, default=1.25
        The reach within which a centre suppresses others, in radii.
    step : float, default=0.01
        The first gradient step, in standard deviations of the inputs.
    """

    def __init__(
        self, *,
        accept: float = ...,
        checking: float = ...,
        epochs: int = ...,
        inputs: int | str | Sequence[int | str] = ...,
        learn_slopes: bool = ...,
        radius: float | Sequence[float] = ...,
        reduction: Literal["none", "coded", "sums"] = ...,
        reject: float = ...,
        ridge: float | Sequence[float] = ...,
        rules: Any | None = ...,
        shape: Literal["bell", "gaussian", "triangle", "trapezoid"] = ...,
        squash: float = ...,
        step: float = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class AnfisFcm(Estimator):
    """ANFIS, started by fuzzy c-means.

    This is the model `anfis-fcm`, of the family `fuzzy`. docs/models describes its method.

    Parameters
    ----------
    checking : float, default=0.25
        The share of the projects that choose the epoch.
    clusters : int | Sequence[int], default=(2, 4)
        The number of rules. Of several values, the fit chooses one by cross-validation.
    epochs : int, default=30
        The most epochs.
    exponent : float, default=2.0
        The exponent of the memberships.
    inputs : int | str | Sequence[int | str], default='auto'
        `auto`, `all`, a number of inputs, or the names of columns. Of several values, the fit chooses one by
        cross-validation.
    learn_slopes : bool, default=False
        Whether a bell's slope is learned.
    reduction : Literal["none", "coded", "sums"], default='none'
        `coded` or `sums` first reduces the inputs by a stepwise regression.
    ridge : float | Sequence[float], default=(10.0, 1.0)
        The pull toward the linear fit; 0 is the textbook's. Of several values, the fit chooses one by cross-
        validation.
    rules : Any | None, default=None
        A .fis file with the rules to start from.
    shape : Literal["bell", "gaussian", "triangle", "trapezoid"], default='gaussian'
        The shape of each fuzzy set.
    step : float, default=0.01
        The first gradient step, in standard deviations of the inputs.
    """

    def __init__(
        self, *,
        checking: float = ...,
        clusters: int | Sequence[int] = ...,
        epochs: int = ...,
        exponent: float = ...,
        inputs: int | str | Sequence[int | str] = ...,
        learn_slopes: bool = ...,
        reduction: Literal["none", "coded", "sums"] = ...,
        ridge: float | Sequence[float] = ...,
        rules: Any | None = ...,
        shape: Literal["bell", "gaussian", "triangle", "trapezoid"] = ...,
        step: float = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Mamdani(Estimator):
    """Mamdani rules, learned or read from a .fis file.

    This is the model `mamdani`, of the family `fuzzy`. docs/models describes its method.

    Parameters
    ----------
    conclusion : Literal["trend", "strongest"], default='trend'
        How a learned rule gets its output: `trend` or `strongest`.
    inputs : int | str | Sequence[int | str], default='auto'
        `auto`, `all`, a number of inputs, or the names of columns. Of several values, the fit chooses one by
        cross-validation.
    levels : int, default=19
        The fuzzy sets of the output.
    reduction : Literal["none", "coded", "sums"], default='none'
        `coded` or `sums` first reduces the inputs by a stepwise regression.
    ridge : float | Sequence[float], default=(10.0, 1.0)
        The pull toward the linear fit; 0 is the textbook's. Of several values, the fit chooses one by cross-
        validation.
    rules : Any | None, default=None
        A .fis file with the rules to start from.
    sets : int | Sequence[int], default=(3, 2)
        The fuzzy sets of each input. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        conclusion: Literal["trend", "strongest"] = ...,
        inputs: int | str | Sequence[int | str] = ...,
        levels: int = ...,
        reduction: Literal["none", "coded", "sums"] = ...,
        ridge: float | Sequence[float] = ...,
        rules: Any | None = ...,
        sets: int | Sequence[int] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Grnn(Estimator):
    """General regression neural network: a mean of the nearer projects.

    This is the model `grnn`, of the family `kernel`. docs/models describes its method.

    Parameters
    ----------
    inputs : Literal["chosen", "all"], default='chosen'
        Whether distance is measured between the `chosen` inputs or `all`.
    reduction : Literal["none", "coded", "sums"], default='none'
        `coded` or `sums` first reduces the inputs by a stepwise regression.
    spread : float | Sequence[float], default=(2.0, 1.0, 0.7, 0.5, 0.35, 0.25, 0.18, 0.12, 0.06)
        The distance at which a project has half its full weight. Of several values, the fit chooses one by cross-
        validation.
    """

    def __init__(
        self, *,
        inputs: Literal["chosen", "all"] = ...,
        reduction: Literal["none", "coded", "sums"] = ...,
        spread: float | Sequence[float] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Kelm(Estimator):
    """Kernel extreme learning machine with a Gaussian kernel.

    This is the model `kelm`, of the family `kernel`. docs/models describes its method.

    Parameters
    ----------
    gamma : float | Sequence[float], default=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
        The kernel's γ: the larger, the more local the fit. Of several values, the fit chooses one by cross-
        validation.
    lambda_ : float | Sequence[float], default=(3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003)
        The ridge. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        gamma: float | Sequence[float] = ...,
        lambda_: float | Sequence[float] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class OrdinalKelm(Estimator):
    """KELM on words and time, for a scale such as story points.

    This is the model `ordinal-kelm`, of the family `kernel`. docs/models describes its method.

    Parameters
    ----------
    drift : float, default=0.25
        The weight of the kernel of time; 0 leaves it out.
    lambda_ : float, default=1.5
        The ridge.
    """

    def __init__(
        self, *,
        drift: float = ...,
        lambda_: float = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Mlp(Estimator):
    """Multilayer perceptron with one hidden layer.

    This is the model `mlp`, of the family `neural`. docs/models describes its method.

    Parameters
    ----------
    batch : int, default=32
        The projects in each step.
    epochs : int | Sequence[int], default=300
        The most epochs. Of several values, the fit chooses one by cross-validation.
    l2 : float | Sequence[float], default=0.1
        The penalty on the squared weights. Of several values, the fit chooses one by cross-validation.
    networks : int, default=5
        The networks that are averaged.
    patience : int, default=40
        The epochs without a gain that end a run.
    rate : float, default=0.01
        Adam's learning rate.
    stopping : Literal["held-out", "plateau", "never"], default='held-out'
        What ends a run early: `held-out` projects, a `plateau` of the loss, or `never`.
    width : int | Sequence[int], default=128
        The units in each hidden layer. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        batch: int = ...,
        epochs: int | Sequence[int] = ...,
        l2: float | Sequence[float] = ...,
        networks: int = ...,
        patience: int = ...,
        rate: float = ...,
        stopping: Literal["held-out", "plateau", "never"] = ...,
        width: int | Sequence[int] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Dfcnn(Estimator):
    """Fully connected network with ten hidden layers.

    This is the model `dfcnn`, of the family `neural`. docs/models describes its method.

    Parameters
    ----------
    batch : int, default=32
        The projects in each step.
    epochs : int | Sequence[int], default=300
        The most epochs. Of several values, the fit chooses one by cross-validation.
    l2 : float | Sequence[float], default=0.1
        The penalty on the squared weights. Of several values, the fit chooses one by cross-validation.
    networks : int, default=5
        The networks that are averaged.
    patience : int, default=40
        The epochs without a gain that end a run.
    rate : float, default=0.003
        Adam's learning rate.
    stopping : Literal["held-out", "plateau", "never"], default='held-out'
        What ends a run early: `held-out` projects, a `plateau` of the loss, or `never`.
    width : int | Sequence[int], default=32
        The units in each hidden layer. Of several values, the fit chooses one by cross-validation.
    """

    def __init__(
        self, *,
        batch: int = ...,
        epochs: int | Sequence[int] = ...,
        l2: float | Sequence[float] = ...,
        networks: int = ...,
        patience: int = ...,
        rate: float = ...,
        stopping: Literal["held-out", "plateau", "never"] = ...,
        width: int | Sequence[int] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class Fractal(Estimator):
    """Fractal network of convolutions along the inputs.

    This is the model `fractal`, of the family `neural`. docs/models describes its method.

    Parameters
    ----------
    batch : int, default=32
        The projects in each step.
    epochs : int | Sequence[int], default=300
        The most epochs. Of several values, the fit chooses one by cross-validation.
    filters : int | Sequence[int], default=8
        The filters in each convolution. Of several values, the fit chooses one by cross-validation.
    l2 : float | Sequence[float], default=0.2
        The penalty on the squared weights. Of several values, the fit chooses one by cross-validation.
    networks : int, default=5
        The networks that are averaged.
    patience : int, default=20
        The epochs without a gain that end a run.
    rate : float, default=0.01
        Adam's learning rate.
    stopping : Literal["held-out", "plateau", "never"], default='held-out'
        What ends a run early: `held-out` projects, a `plateau` of the loss, or `never`.
    """

    def __init__(
        self, *,
        batch: int = ...,
        epochs: int | Sequence[int] = ...,
        filters: int | Sequence[int] = ...,
        l2: float | Sequence[float] = ...,
        networks: int = ...,
        patience: int = ...,
        rate: float = ...,
        stopping: Literal["held-out", "plateau", "never"] = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class MlpRf(Estimator):
    """Random forest on the latent layer of an MLP.

    This is the model `mlp-rf`, of the family `hybrid`. docs/models describes its method.

    Parameters
    ----------
    extractor : Mapping[str, Any] | None, default=None
        The parameters of the first stage. Give the entries to change in {'batch': 32, 'epochs': 300, 'l2': 0.1,
        'networks': 5, 'patience': 40, 'rate': 0.01, 'stopping': 'held-out', 'width': 128}.
    forest : Mapping[str, Any] | None, default=None
        The parameters of the forest. Give the entries to change in {'bootstrap': True, 'cuts': 'best', 'depth':
        None, 'features': 0.33, 'leaf': 1, 'trees': 100}.
    """

    def __init__(
        self, *,
        extractor: Mapping[str, Any] | None = ...,
        forest: Mapping[str, Any] | None = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class DfcnnRf(Estimator):
    """Random forest on the latent layer of a DFCNN.

    This is the model `dfcnn-rf`, of the family `hybrid`. docs/models describes its method.

    Parameters
    ----------
    extractor : Mapping[str, Any] | None, default=None
        The parameters of the first stage. Give the entries to change in {'batch': 32, 'epochs': 300, 'l2': 0.1,
        'networks': 5, 'patience': 40, 'rate': 0.003, 'stopping': 'held-out', 'width': 32}.
    forest : Mapping[str, Any] | None, default=None
        The parameters of the forest. Give the entries to change in {'bootstrap': True, 'cuts': 'best', 'depth':
        None, 'features': 0.33, 'leaf': 1, 'trees': 100}.
    """

    def __init__(
        self, *,
        extractor: Mapping[str, Any] | None = ...,
        forest: Mapping[str, Any] | None = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class FractalRf(Estimator):
    """Random forest on the dense layer of a fractal network.

    This is the model `fractal-rf`, of the family `hybrid`. docs/models describes its method.

    Parameters
    ----------
    extractor : Mapping[str, Any] | None, default=None
        The parameters of the first stage. Give the entries to change in {'batch': 32, 'epochs': 300, 'filters':
        8, 'l2': 0.2, 'networks': 5, 'patience': 20, 'rate': 0.01, 'stopping': 'held-out'}.
    forest : Mapping[str, Any] | None, default=None
        The parameters of the forest. Give the entries to change in {'bootstrap': True, 'cuts': 'best', 'depth':
        None, 'features': 0.33, 'leaf': 1, 'trees': 100}.
    """

    def __init__(
        self, *,
        extractor: Mapping[str, Any] | None = ...,
        forest: Mapping[str, Any] | None = ...,
        **common: Unpack[_Common],
    ) -> None: ...

class ElmRf(Estimator):
    """Random forest on an extreme learning machine's outputs.

    This is the model `elm-rf`, of the family `hybrid`. docs/models describes its method.

    Parameters
    ----------
    extractor : Mapping[str, Any] | None, default=None
        The parameters of the first stage. Give the entries to change in {'features': 'outputs', 'ridge': 0.2,
        'width': 200}.
    forest : Mapping[str, Any] | None, default=None
        The parameters of the forest. Give the entries to change in {'bootstrap': True, 'cuts': 'best', 'depth':
        None, 'features': 1.0, 'leaf': 1, 'trees': 100}.
    """

    def __init__(
        self, *,
        extractor: Mapping[str, Any] | None = ...,
        forest: Mapping[str, Any] | None = ...,
        **common: Unpack[_Common],
    ) -> None: ...

"""Fits the locator's scorer: scorer.py PAIRS FEATURES OUT

PAIRS is the folder of `pairs.py`, and FEATURES is what the locator's `features` example prints for it.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

UNITS = 12
STEPS, RATE, DECAY = 900, 0.08, 4e-5
FOLDS = 3
# Of all searches on apps that the scorer was not fitted on, the share that may end in a wrong touch. The pairs are
# made to deceive, and in many of those a person could not tell either.
MAX_WRONG = 0.01


@dataclass
class Searches:
    # A row for each place, and the index of its search.
    features: Tensor
    search: Tensor
    is_right: Tensor
    # For each search.
    app: Tensor
    names: list[str]
    # The first of the features that may only raise the score.
    first_evidence: int

    def of_apps(self, is_kept: Tensor) -> "Searches":
        places = is_kept[self.search]
        search = (is_kept.cumsum(0) - 1)[self.search[places]]
        return Searches(
            self.features[places], search, self.is_right[places], self.app[is_kept], self.names, self.first_evidence
        )

    def sum(self, values: Tensor) -> Tensor:
        return torch.zeros(len(self.app), dtype=values.dtype).index_add(0, self.search, values)


class Scorer(torch.nn.Module):
    def __init__(self, searches: Searches) -> None:
        super().__init__()
        self.units, self.output = torch.nn.Linear(len(searches.names), UNITS), torch.nn.Linear(UNITS, 1)
        self.direct = torch.nn.Linear(len(searches.names), 1, bias=False)
        self.first_evidence = searches.first_evidence
        with torch.no_grad():
            self.units.weight[:, self.first_evidence :].uniform_(0, 0.4)
            self.units.bias.uniform_(-4, 0)
            self.output.weight.fill_(1.5)
            self.output.bias.fill_(-10)

    def forward(self, searches: Searches) -> Tensor:
        """For each place, the probability that it is the target."""
        scores = self.direct(searches.features) + self.output(self.units(searches.features).sigmoid())
        odds = scores.squeeze(1).double().exp()
        return odds / (1 + searches.sum(odds))[searches.search]

    @torch.no_grad()
    def keep_monotonic(self) -> None:
        for layer in self.units, self.direct:
            layer.weight[:, self.first_evidence :].clamp_(min=0)
        self.output.weight.clamp_(min=0)


def is_coincidence(places: list[dict[str, Any]]) -> bool:
    """A text without twins is gone, and its words have come up by chance. To a tester, they would be the target."""
    features = (one["features"]["context"] | one["features"]["evidence"] for one in places)
    return not any(place["is_right"] for place in places) and any(
        own["is_text"] and not own["had_twins"] and own["same_words"] and own["same_layer"] for own in features
    )


def load(pairs: Path, features: Path) -> Searches:
    apps = [json.loads(line)["app"] for line in (pairs / "cases.jsonl").read_text().splitlines()]
    searches = sorted((json.loads(line) for line in features.read_text().splitlines()), key=lambda one: one["case"])
    searches = [search for search in searches if search["places"] and not is_coincidence(search["places"])]
    places = [(index, place) for index, search in enumerate(searches) for place in search["places"]]
    context, evidence = (list(places[0][1]["features"][part]) for part in ("context", "evidence"))
    rows = [[*place["features"]["context"].values(), *place["features"]["evidence"].values()] for _, place in places]
    return Searches(
        features=torch.tensor(rows),
        search=torch.tensor([index for index, _ in places]),
        is_right=torch.tensor([place["is_right"] for _, place in places]),
        app=torch.tensor([apps[search["case"]] for search in searches]),
        names=context + evidence,
        first_evidence=len(context),
    )


def fit(searches: Searches) -> Scorer:
    torch.manual_seed(0)
    scorer = Scorer(searches)
    optimiser = torch.optim.Adam(scorer.parameters(), RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
    has_answer = searches.sum(searches.is_right.float()) > 0
    for _ in range(STEPS):
        probabilities = scorer(searches)
        likelihood = torch.where(
            has_answer, searches.sum(probabilities * searches.is_right), 1 - searches.sum(probabilities)
        )
        size = sum(layer.weight.square().sum() for layer in (scorer.units, scorer.output, scorer.direct))
        # A few answers cannot be told from the pixels, and must not pull without bound.
        loss = -(likelihood + 1e-3).log().mean() + DECAY * size
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        scorer.keep_monotonic()
    return scorer


def calibrate(searches: Searches) -> float:
    """The lowest threshold that keeps wrong touches rare, on apps that each fit has not seen."""
    touches = []
    for fold in range(FOLDS):
        held_out = searches.of_apps(searches.app % FOLDS == fold)
        touches.append((fit(searches.of_apps(searches.app % FOLDS != fold))(held_out).detach(), held_out.is_right))
    probabilities, is_right = (torch.cat(part) for part in zip(*touches))
    answers = int((searches.sum(searches.is_right.float()) > 0).sum())
    wrong = int(MAX_WRONG * len(searches.app))
    threshold = probabilities[~is_right].sort(descending=True).values[wrong].item()
    right = int((probabilities[is_right] > threshold).sum())
    print(f"At {threshold:.2f}: {right} of {answers} found, {wrong} wrong in {len(searches.app)} searches")
    return round(threshold, 2)


def main(pairs: Path, features: Path, out: Path) -> None:
    searches = load(pairs, features)
    threshold, scorer = calibrate(searches), fit(searches)

    def named(weights: Tensor) -> dict[str, float]:
        return {
            name: round(weight, 2) for name, weight in zip(searches.names, weights.tolist()) if abs(weight) >= 0.005
        }

    def unit(index: int) -> dict[str, Any]:
        weight, bias = scorer.output.weight[0, index].item(), scorer.units.bias[index].item()
        return {"weight": round(weight, 2), "bias": round(bias, 2), "inputs": named(scorer.units.weight[index])}

    whole = {
        "threshold": threshold,
        "bias": round(scorer.output.bias.item(), 2),
        "inputs": named(scorer.direct.weight[0]),
    }
    out.write_text(json.dumps(whole | {"units": [unit(index) for index in range(UNITS)]}, indent=1) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

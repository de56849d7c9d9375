"""The client's calls about briefs and scorers."""

import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict, Unpack

from google.protobuf.field_mask_pb2 import FieldMask

from moodloop.client.catalogs import CatalogCalls, is_design_name
from moodloop.client.connection import qualified
from moodloop.client.errors import MoodloopError
from moodloop.client.operations import Progress, follow
from moodloop.client.session import Names, in_parts
from moodloop.client.steering import Rules, limits, listed, scorer_name
from moodloop.v1 import briefs_pb2 as pb
from moodloop.v1 import preference_pb2, scorers_pb2

INSPIRATIONS = "inspirations"
"""The catalog that a brief's image files go into."""

_DESCRIBING_SECONDS = 120


class BriefFields(TypedDict, total=False):
    title: str
    colors: Iterable[str]
    swatch_file: str | Path
    text: str
    inspirations: Iterable[str | Path]
    """Designs or image files, as are `examples`."""
    examples: Iterable[str | Path]
    limits: Rules
    """On attributes."""
    scorer_limits: Rules


class BriefCalls(CatalogCalls):
    def create_brief(self, **fields: Unpack[BriefFields]) -> pb.Brief:
        request = pb.CreateBriefRequest(brief=pb.Brief(**self._brief_fields(fields)), request_id=str(uuid.uuid4()))
        return self.call(self.briefs.CreateBrief, request)

    def get_brief(self, brief: str) -> pb.Brief:
        return self.call(self.briefs.GetBrief, pb.GetBriefRequest(name=qualified("briefs", brief)))

    def list_briefs(self) -> Iterator[pb.Brief]:
        return (brief for page in self.pages(self.briefs.ListBriefs, pb.ListBriefsRequest()) for brief in page.briefs)

    def update_brief(self, brief: str, **fields: Unpack[BriefFields]) -> pb.Brief:
        given = self._brief_fields(fields)
        if ("limits" in fields) != ("scorer_limits" in fields):
            given["limits"] += [old for old in self.get_brief(brief).limits if bool(old.scorer) == ("limits" in fields)]
        changed = pb.Brief(name=qualified("briefs", brief), **given)
        return self.call(
            self.briefs.UpdateBrief, pb.UpdateBriefRequest(brief=changed, update_mask=FieldMask(paths=list(given)))
        )

    def delete_brief(self, brief: str) -> None:
        self.call(self.briefs.DeleteBrief, pb.DeleteBriefRequest(name=qualified("briefs", brief)))

    def train_scorer(
        self, catalog: str, attribute: str, *, name: str = "", progress: Progress | None = None
    ) -> scorers_pb2.Scorer:
        """Learn to predict an attribute from images. See the result's `error` and `warning`."""
        request = scorers_pb2.TrainScorerRequest(
            scorer_id=name, catalog=qualified("catalogs", catalog), attribute=attribute, request_id=str(uuid.uuid4())
        )
        return scorers_pb2.Scorer.FromString(
            follow(self, self.call(self.scorers.TrainScorer, request), "Training", progress)
        )

    def list_scorers(self) -> list[scorers_pb2.Scorer]:
        return [
            s for page in self.pages(self.scorers.ListScorers, scorers_pb2.ListScorersRequest()) for s in page.scorers
        ]

    def delete_scorer(self, scorer: str) -> None:
        self.call(self.scorers.DeleteScorer, scorers_pb2.DeleteScorerRequest(name=scorer_name(scorer)))

    def evaluate(self, scorer: str, designs: Names) -> list[float]:
        """Apply a scorer by its name, or "catalogs/NAME/novelty", or "briefs/ID/fit"."""

        def score(part: list[str]) -> preference_pb2.ScoreDesignsResponse:
            return self.call(
                self.preference.EvaluateDesigns,
                preference_pb2.EvaluateDesignsRequest(scorer=scorer_name(scorer), designs=part),
            )

        return in_parts(designs, score)

    def _brief_fields(self, fields: BriefFields) -> dict[str, Any]:
        given: dict[str, Any] = dict(fields)
        if "colors" in fields:
            given["colors"] = listed(fields["colors"])
        if "swatch_file" in fields:
            given["swatch_file"] = Path(fields["swatch_file"]).read_bytes()
        for part in {"inspirations", "examples"}.intersection(fields):
            given[part] = self._as_designs(listed(given[part]))
        if "limits" in fields or "scorer_limits" in fields:
            scorers = {scorer_name(name): rule for name, rule in given.pop("scorer_limits", {}).items()}
            given["limits"] = [*limits("attribute", fields.get("limits", {})), *limits("scorer", scorers)]
        return given

    def _as_designs(self, images: list[str | Path]) -> list[str]:
        if files := [image for image in images if not is_design_name(image)]:
            with suppress(MoodloopError):
                self.create_catalog(INSPIRATIONS, title="Inspirations")
        made = {file: self.create_design(INSPIRATIONS, file).name for file in files}
        deadline = time.monotonic() + _DESCRIBING_SECONDS
        while not all(self.get_design(name).ready for name in made.values()) and time.monotonic() < deadline:
            time.sleep(0.1)
        return [made.get(image, str(image)) for image in images]

"""A dataset's adapter: a few weights on top of the router that all datasets share."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel

from agent.understanding.model.base import base_router, router_name
from agent.understanding.model.router import Router

CARD = "card.json"


class Card(BaseModel, frozen=True):
    """What an adapter's folder holds."""

    encoder: str
    router: str  # the one that it was tuned on
    weights: str | None  # their digest; there are none if the router did better alone


def load_adapter(cache: Path, folder: Path) -> Router:
    return _load(cache, folder, Card.model_validate_json((folder / CARD).read_bytes()))


def newer_router(folder: Path) -> str | None:
    """The name of today's router, if the adapter was tuned on another and so is skipped."""
    card = Card.model_validate_json((folder / CARD).read_bytes())
    return None if card.router == router_name(card.encoder) else router_name(card.encoder)


@lru_cache(maxsize=64)
def _load(cache: Path, folder: Path, card: Card) -> Router:
    router = base_router(cache, card.encoder)
    if not card.weights or card.router != router_name(card.encoder):
        return router
    from peft import PeftModel

    network = router.network.twin()
    network.encoder = PeftModel.from_pretrained(network.encoder, folder, torch_device="cpu")
    return replace(router, network=network)

"""Registers the admins' subcommands, forms and jobs, and the Home tab."""

from datetime import timedelta

from docket import Perpetual

from handlers.admin import (
    building,
    channels,
    columns,
    deleting,
    draft_columns,
    home,
    listing,
    review,
    samples,
    tuning,
    upload,
)
from handlers.admin.drafts import Drafts
from handlers.routes import Routes

HOURLY = Perpetual(timedelta(hours=1), automatic=True)


def register(routes: Routes) -> None:
    services = routes.services

    async def discard_stale_drafts(perpetual: Perpetual = HOURLY) -> None:
        for draft in await Drafts(services).stale():
            await building.discard(services, draft, "Discarded, since it was left for a week.")

    for part in (upload, review, building, tuning, listing, channels, columns, deleting):
        part.register(routes)
    draft_columns.register(routes, review.roles_view)
    samples.register(routes)
    home.register(routes)
    services.queue.docket.register(discard_stale_drafts)

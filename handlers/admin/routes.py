"""Registers the admins' subcommands, forms and jobs."""

from handlers.routes import Routes


def register(routes: Routes) -> None:
    pass

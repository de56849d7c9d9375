"""Commands about tenants and keys."""

from typing import Annotated, Any

import typer

from moodloop.cli.output import Json, connect, plain, print_json, show

app = typer.Typer()
tenant = typer.Typer(help="Create and list tenants, and see to their quotas.", no_args_is_help=True)
key = typer.Typer(help="Create, list and revoke the tenant's API keys.", no_args_is_help=True)
app.add_typer(tenant, name="tenant")
app.add_typer(key, name="key")


@tenant.command("create")
def create_tenant(name: str, json: Json = False) -> None:
    """Create a tenant, and print its admin key."""
    _show_new_key(connect().create_tenant(name), json)


@tenant.command("list")
def list_tenants(json: Json = False) -> None:
    """List tenants."""
    show(connect().list_tenants(), ("name", "uid", "create_time"), json)


@tenant.command("key")
def create_tenant_key(name: str, json: Json = False) -> None:
    """Make another admin key for a tenant."""
    _show_new_key(connect().create_tenant_key(name), json)


@tenant.command()
def usage(name: Annotated[str | None, typer.Argument(help="Your own by default.")] = None, json: Json = False) -> None:
    """Print how much of each quota a tenant has used."""
    quotas = connect().usage(name).values()
    if json:
        print_json({quota.name: {"used": quota.used, "limit": quota.limit} for quota in quotas})
    else:
        for quota in quotas:
            decimals = int(quota.name == "compute_minutes")
            print(f"{quota.name:16} {quota.used:>18,.{decimals}f} of {quota.limit:,}")


@tenant.command()
def quota(
    name: str,
    quota: Annotated[str, typer.Argument(help="request_rate, designs, bytes, operations or compute_minutes.")],
    limit: Annotated[int | None, typer.Argument(min=0, max=10**18, help="Leave it out for the default.")] = None,
) -> None:
    """Change one of a tenant's quotas."""
    connect().set_quota(name, quota, limit)


@key.command("create")
def create_key(
    role: Annotated[str, typer.Option(help="read-only, visitor, designer, admin or operator.")] = "designer",
    label: Annotated[str, typer.Option(help="What the key is for.")] = "",
    json: Json = False,
) -> None:
    """Make an API key."""
    _show_new_key(connect().create_key(role, label), json)


@key.command("list")
def list_keys(json: Json = False) -> None:
    """List keys, without their secrets."""
    show(connect().list_keys(), ("name", "role", "create_time", "label"), json)


@key.command("revoke")
def revoke_key(name: str) -> None:
    """End a key, and the browser tokens made with it."""
    connect().revoke_key(name)


def _show_new_key(made: Any, as_json: bool) -> None:
    if as_json:
        print_json(plain(made))
    else:
        print(f"{made.api_key}\nThis is {made.name}. Keep it now: it cannot be shown again.")

"""The client's calls about tenants and credentials."""

from google.protobuf.duration_pb2 import Duration

from moodloop.client.connection import Connection, qualified
from moodloop.client.errors import MoodloopError
from moodloop.v1 import tenants_pb2 as pb
from moodloop.v1.access_pb2 import ROLE_UNSPECIFIED, Role

ROLES = {name.removeprefix("ROLE_").lower().replace("_", "-"): role for name, role in Role.items() if role}


class AccountCalls(Connection):
    def whoami(self) -> pb.Caller:
        return self.call(self.tenants.GetCaller, pb.GetCallerRequest())

    def create_tenant(self, name: str) -> pb.Key:
        """Return the new tenant's first admin key, with its `api_key`."""
        return self.call(self.tenants.CreateTenant, pb.CreateTenantRequest(tenant_id=name)).key

    def list_tenants(self) -> list[pb.Tenant]:
        return [t for page in self.pages(self.tenants.ListTenants, pb.ListTenantsRequest()) for t in page.tenants]

    def create_tenant_key(self, tenant: str) -> pb.Key:
        return self.call(self.tenants.CreateTenantKey, pb.CreateTenantKeyRequest(tenant=qualified("tenants", tenant)))

    def usage(self, tenant: str | None = None) -> dict[str, pb.Quota]:
        """Return each quota's `used` and `limit`: your own tenant's or, for an operator, another's."""
        request = pb.GetUsageRequest(tenant=qualified("tenants", tenant) if tenant else "")
        return {quota.name: quota for quota in self.call(self.tenants.GetUsage, request).quotas}

    def set_quota(self, tenant: str, quota: str, limit: int | None) -> None:
        """None goes back to the deployment's default."""
        request = pb.SetQuotaRequest(tenant=qualified("tenants", tenant), quota=quota)
        if limit is not None:
            request.limit = limit
        self.call(self.tenants.SetQuota, request)

    def create_key(self, role: str = "designer", label: str = "") -> pb.Key:
        return self.call(self.tenants.CreateKey, pb.CreateKeyRequest(role=_role(role), label=label))

    def list_keys(self) -> list[pb.Key]:
        return [key for page in self.pages(self.tenants.ListKeys, pb.ListKeysRequest()) for key in page.keys]

    def revoke_key(self, key: str) -> None:
        self.call(self.tenants.RevokeKey, pb.RevokeKeyRequest(name=qualified("keys", key)))

    def browser_token(self, user: str, role: str | None = None, seconds: int = 3600) -> pb.BrowserToken:
        """Return a token, and a link to the studio, for one end user. By default they are a visitor."""
        request = pb.CreateBrowserTokenRequest(
            user=user, role=_role(role) if role else ROLE_UNSPECIFIED, ttl=Duration(seconds=seconds)
        )
        return self.call(self.tenants.CreateBrowserToken, request)


def _role(name: str) -> Role.ValueType:
    if not (role := ROLES.get(name.lower().replace("_", "-"))):
        raise MoodloopError(
            "INVALID_ARGUMENT", "BAD_ROLE", f"There is no role {name!r}. Choose from {', '.join(ROLES)}."
        )
    return role

from google.protobuf.empty_pb2 import Empty

from moodloop.runtime.callers import current_caller, current_tenant
from moodloop.runtime.context import Runtime
from moodloop.runtime.serving import Context
from moodloop.runtime.times import timestamp
from moodloop.tenants import directory, keys, usage
from moodloop.v1 import tenants_pb2 as pb
from moodloop.v1.access_pb2 import ROLE_ADMIN, ROLE_DESIGNER
from moodloop.v1.tenants_pb2_grpc import TenantServiceServicer


class TenantServicer(TenantServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    def GetCaller(self, request: pb.GetCallerRequest, context: Context) -> pb.Caller:
        caller = current_caller()
        tenant = directory.tenant_by_uid(self._db, caller.tenant)
        return pb.Caller(tenant=tenant.name, role=caller.role, key=f"keys/{caller.key}", user=caller.user)

    def CreateTenant(self, request: pb.CreateTenantRequest, context: Context) -> pb.CreateTenantResponse:
        tenant = directory.create_tenant(self._db, request.tenant_id)
        return pb.CreateTenantResponse(tenant=_tenant(tenant), key=self._admin_key(tenant))

    def ListTenants(self, request: pb.ListTenantsRequest, context: Context) -> pb.ListTenantsResponse:
        tenants, token = directory.list_tenants(self._db, request)
        return pb.ListTenantsResponse(tenants=map(_tenant, tenants), next_page_token=token)

    def CreateTenantKey(self, request: pb.CreateTenantKeyRequest, context: Context) -> pb.Key:
        return self._admin_key(directory.get_tenant(self._db, request.tenant))

    def GetUsage(self, request: pb.GetUsageRequest, context: Context) -> pb.Usage:
        return usage.usage_of(self._runtime.quotas, usage.visible_tenant(self._db, current_caller(), request.tenant))

    def SetQuota(self, request: pb.SetQuotaRequest, context: Context) -> pb.Usage:
        tenant = directory.get_tenant(self._db, request.tenant)
        limit = request.limit if request.HasField("limit") else None
        usage.set_quota(self._runtime.quotas, current_caller(), tenant, request.quota, limit)
        return usage.usage_of(self._runtime.quotas, tenant)

    def CreateKey(self, request: pb.CreateKeyRequest, context: Context) -> pb.Key:
        role = request.role or ROLE_DESIGNER
        keys.check_grant(role, current_caller().role)
        return _key(*keys.create_key(self._db, current_tenant(), role, request.label))

    def ListKeys(self, request: pb.ListKeysRequest, context: Context) -> pb.ListKeysResponse:
        found, token = keys.list_keys(self._db, current_tenant(), request)
        return pb.ListKeysResponse(keys=map(_key, found), next_page_token=token)

    def RevokeKey(self, request: pb.RevokeKeyRequest, context: Context) -> Empty:
        keys.revoke_key(self._db, current_caller(), request.name)
        return Empty()

    def CreateBrowserToken(self, request: pb.CreateBrowserTokenRequest, context: Context) -> pb.BrowserToken:
        seconds = request.ttl.seconds if request.HasField("ttl") else None
        token, expires = keys.browser_token(
            self._runtime.credentials, current_caller(), request.user, request.role, seconds
        )
        # A fragment reaches no server log and no Referer header.
        link = f"{self._runtime.settings.public_url.rstrip('/')}/#token={token}"
        return pb.BrowserToken(token=token, expire_time=timestamp(expires), studio_url=link)

    def _admin_key(self, tenant: directory.Tenant) -> pb.Key:
        return _key(*keys.create_key(self._db, tenant.uid, ROLE_ADMIN, "from the operator"))


def _tenant(tenant: directory.Tenant) -> pb.Tenant:
    return pb.Tenant(name=tenant.name, uid=tenant.uid, create_time=timestamp(tenant.created))


def _key(key: keys.Key, secret: str = "") -> pb.Key:
    created = timestamp(key.created)
    return pb.Key(name=f"keys/{key.id}", role=key.role, label=key.label, create_time=created, api_key=secret)

"""API keys, browser tokens, and the passes with which services call each other."""

import hashlib
import time

import jwt
import msgspec

from moodloop.runtime.callers import Caller
from moodloop.runtime.database import Database, load, tenant_key
from moodloop.runtime.errors import Unauthenticated

KEY_INDEX = "key-hashes"
"""The hash from each key's SHA-256 to its Caller, so that checking a key is a single lookup."""


def keys_of(tenant: str) -> str:
    return tenant_key(tenant, "keys")


def hash_key(api_key: str) -> str:
    # Keys are random, so a slow password hash would add nothing.
    return hashlib.sha256(api_key.encode()).hexdigest()


class Credentials:
    def __init__(self, db: Database, secret: str) -> None:
        self._db = db
        self._secret = secret

    def authenticate(self, authorization: str) -> Caller:
        """Check the header of a call from outside."""
        credential = _bearer(authorization)
        if stored := self._db.hget(KEY_INDEX, hash_key(credential)):
            return load(Caller, stored)
        caller = self._verify(credential, "browser")
        if not self._db.hexists(keys_of(caller.tenant), caller.key):
            raise _rejected()
        return caller

    def browser_token(self, caller: Caller, expires: int) -> str:
        return self._sign(caller, "browser", expires)

    def service_pass(self, caller: Caller) -> str:
        """Return the header that carries a checked caller on to another service."""
        return "Bearer " + self._sign(caller, "service", int(time.time()) + 300)

    def check_pass(self, authorization: str) -> Caller:
        return self._verify(_bearer(authorization), "service")

    def _sign(self, caller: Caller, audience: str, expires: int) -> str:
        return jwt.encode(msgspec.to_builtins(caller) | {"aud": audience, "exp": expires}, self._secret)

    def _verify(self, token: str, audience: str) -> Caller:
        try:
            return msgspec.convert(jwt.decode(token, self._secret, ["HS256"], audience=audience), Caller)
        except jwt.ExpiredSignatureError:
            raise Unauthenticated("TOKEN_EXPIRED", "The token has expired. Ask for a new one.") from None
        except jwt.InvalidTokenError:
            raise _rejected() from None


def _bearer(authorization: str) -> str:
    scheme, _, credential = authorization.partition(" ")
    if scheme.lower() != "bearer" or not credential.strip():
        raise Unauthenticated("NO_CREDENTIAL", 'The call has no credential. Send "authorization: Bearer KEY".')
    return credential.strip()


def _rejected() -> Unauthenticated:
    return Unauthenticated("BAD_CREDENTIAL", "The API key or token is wrong, or it has been revoked.")

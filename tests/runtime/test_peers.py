import socket

import pytest

from moodloop.runtime import api
from moodloop.runtime.callers import Caller
from moodloop.runtime.errors import Unavailable
from moodloop.v1.access_pb2 import ROLE_READ_ONLY
from moodloop.v1.embedding_pb2 import DescribeWordsRequest


@pytest.mark.timeout(15)
def test_a_service_that_hangs_is_unavailable_after_the_callers_timeout(runtime):
    method, caller = api.EMBEDDING.methods_by_name["DescribeWords"], Caller("tenant", ROLE_READ_ONLY, "")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        runtime.peers.addresses["embedding"] = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(Unavailable, match="embedding service"):
            runtime.peers.call(caller, method, DescribeWordsRequest(), timeout=0.2)

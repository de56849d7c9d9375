"""Streams as a browser reads them."""

import json
import struct
from contextlib import contextmanager

import httpx

WANDER = "/moodloop.v1.ConnectionService/Wander"


@contextmanager
def enveloped(url, key, protocol, body, http=httpx):
    """Yield the messages of a Connect or gRPC-Web stream, of which the last has the status."""

    def messages(chunks):
        data = b""
        for chunk in chunks:
            data += chunk
            while len(data) >= 5 and len(data) >= (end := 5 + struct.unpack(">I", data[1:5])[0]):
                yield data[5:end]
                data = data[end:]

    headers = {"authorization": f"Bearer {key}", "content-type": f"application/{protocol}"}
    content = struct.pack(">BI", 0, len(body)) + body
    with http.stream("POST", url, content=content, headers=headers, timeout=30) as response:
        yield messages(response.iter_bytes())


@contextmanager
def connect_walk(stack, key, http=httpx, **request):
    body = json.dumps({"catalog": "catalogs/bottles", "seconds": 0.1} | request).encode()
    with enveloped(stack.web + WANDER, key, "connect+json", body, http) as messages:
        yield map(json.loads, messages)

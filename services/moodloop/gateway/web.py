"""Everything on the HTTP port: the API, uploads, images and the studio."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from moodloop.gateway.connect import ConnectApplication, connect_code
from moodloop.gateway.forwarder import Forwarder
from moodloop.runtime import api
from moodloop.runtime.context import Runtime
from moodloop.runtime.images import image_key, is_in_use
from moodloop.runtime.status import Refusal, explain
from moodloop.runtime.trained_models import sheet_key
from moodloop.v1.catalog_pb2 import UploadFilesRequest, UploadFilesResponse

STUDIO = Path(__file__).with_name("studio")
_UPLOAD = api.CATALOG.methods_by_name["UploadFiles"]
_HTTP_STATUS = {
    "INVALID_ARGUMENT": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "RESOURCE_EXHAUSTED": 429,
    "UNAVAILABLE": 503,
}


def web_application(runtime: Runtime, forwarder: Forwarder) -> Starlette:
    async def upload(request: Request) -> Response:
        try:
            stored = await forwarder.call(_UPLOAD, request.headers, _upload_messages(request), None)
        except Refusal as refusal:
            error = {"code": connect_code(refusal).value, "message": refusal.status.message}
            return JSONResponse(error, _HTTP_STATUS.get(refusal.code.name, 500))
        return JSONResponse({"sha256": UploadFilesResponse.FromString(stored).sha256[0]})

    connect = ConnectApplication(forwarder)
    routes = [
        *(Route(api.path_of(method), connect) for method in api.METHODS),
        Route("/uploads", upload, methods=["POST"]),
        Route("/images/{tenant}/{sha256}/{file}", partial(_signed, runtime, _image)),
        Route("/images/{tenant}/models/{model}/{step:int}.jpeg", partial(_signed, runtime, _sheet)),
        Mount("/", GZipMiddleware(_Studio(runtime.settings.public_url))),
    ]
    cors = Middleware(
        CORSMiddleware,
        allow_origins=runtime.settings.cors_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["grpc-status", "grpc-message", "grpc-status-details-bin"],
    )
    return Starlette(routes=routes, middleware=[cors])


async def _upload_messages(request: Request) -> AsyncIterator[bytes]:
    async for data in request.stream():
        if data:
            yield UploadFilesRequest(parts=[UploadFilesRequest.Part(data=data)]).SerializeToString()
    yield UploadFilesRequest(parts=[UploadFilesRequest.Part(last=True)]).SerializeToString()


def _image(runtime: Runtime, tenant: str, sha256: str, file: str) -> bytes:
    if not is_in_use(runtime.db, tenant, sha256):
        raise FileNotFoundError
    return runtime.objects.get(image_key(tenant, sha256, file.partition(".")[0]))


def _sheet(runtime: Runtime, tenant: str, model: str, step: int) -> bytes:
    return runtime.objects.get(sheet_key(tenant, model, step))


def _signed(runtime: Runtime, read: Callable[..., bytes], request: Request) -> Response:
    path, query = request.scope["path"], request.query_params
    seconds = runtime.image_urls.seconds_left(path, query.get("expires", ""), query.get("signature", ""))
    if not seconds:
        return PlainTextResponse("This image URL is not signed, or it has expired.", 403)
    try:
        data = read(runtime, **request.path_params)
    except FileNotFoundError:
        return PlainTextResponse("This image has been deleted.", 404)
    except Exception as error:
        return PlainTextResponse(str(explain(error)), 503)
    headers = {"Cache-Control": f"private, max-age={seconds}, immutable", "X-Content-Type-Options": "nosniff"}
    # The signature is the credential, so any page that has the URL may read the pixels.
    headers["Access-Control-Allow-Origin"] = "*"
    return Response(data, media_type=f"image/{path.rpartition('.')[2]}", headers=headers)


class _Studio(StaticFiles):
    def __init__(self, public_url: str) -> None:
        super().__init__(directory=STUDIO, html=True)
        images = f"'self' data: blob: {public_url.rstrip('/')}/"
        self._policy = f"default-src 'self'; img-src {images}; frame-ancestors 'none'"

    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        # The build puts a hash in the name of every file but the page.
        is_page = Path(full_path).parent.name != "assets"
        response.headers["Cache-Control"] = "no-cache" if is_page else "max-age=31536000, immutable"
        response.headers["Content-Security-Policy"] = self._policy
        return response

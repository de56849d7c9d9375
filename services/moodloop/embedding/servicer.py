from moodloop.embedding.describing import Masked, aspect_vectors, stored_objects, uploaded_object
from moodloop.embedding.refreshing import wanted_set
from moodloop.imaging import aspect_ratio, palette
from moodloop.runtime.callers import current_tenant
from moodloop.runtime.catalogs import get_design
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import check_count
from moodloop.runtime.serving import Context
from moodloop.v1 import embedding_pb2 as pb
from moodloop.v1.embedding_pb2_grpc import EmbeddingServiceServicer


class EmbeddingServicer(EmbeddingServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def DescribeImage(self, request: pb.DescribeImageRequest, context: Context) -> pb.Description:
        check_count("The number of colors", request.colors, 16)
        picture, mask = self._object(request)
        swatches = (pb.Swatch(color=s.color, share=s.share) for s in palette(picture, mask, request.colors or None))
        description = pb.Description(aspect_ratio=aspect_ratio(mask), palette=swatches)
        if request.include_aspects:
            wanted = wanted_set(self._runtime)
            description.aspects_version = wanted.version
            for name, [vector] in aspect_vectors(
                self._runtime, current_tenant(), wanted.encoder, [(picture, mask)]
            ).items():
                description.aspects[name].values.extend(vector.tolist())
        return description

    def _object(self, request: pb.DescribeImageRequest) -> Masked:
        tenant = current_tenant()
        if request.sha256:
            return uploaded_object(self._runtime, tenant, request.sha256)
        _, design = get_design(self._runtime.db, tenant, request.design)
        return stored_objects(self._runtime, tenant, [design.image])[0]

from collections.abc import Iterator

from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.empty_pb2 import Empty
from msgspec.structs import replace

from moodloop.catalog import attributes, catalogs, designs, importing, ingests, made, regions, uploads
from moodloop.catalog.messages import catalog_to_proto, entry_from_proto, outcome_to_proto, updated_fields
from moodloop.runtime.callers import current_caller, current_tenant
from moodloop.runtime.catalogs import Catalog, Design, all_catalogs, designs_to_proto, get_catalog, get_design
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import check_count
from moodloop.runtime.images import PART_BYTES, Regions, read_upload
from moodloop.runtime.names import id_in
from moodloop.runtime.paging import fit_page, page_of
from moodloop.runtime.serving import Context
from moodloop.v1 import catalog_pb2 as pb
from moodloop.v1.catalog_pb2_grpc import CatalogServiceServicer


class CatalogServicer(CatalogServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    def CreateCatalog(self, request: pb.CreateCatalogRequest, context: Context) -> pb.Catalog:
        title, description = request.catalog.title, request.catalog.description
        made = catalogs.create_catalog(
            self._db, current_tenant(), request.catalog_id, title, description, request.request_id, request.catalog.text
        )
        return catalog_to_proto(self._db, made)

    def GetCatalog(self, request: pb.GetCatalogRequest, context: Context) -> pb.Catalog:
        return catalog_to_proto(self._db, self._catalog(request.name))

    def ListCatalogs(self, request: pb.ListCatalogsRequest, context: Context) -> pb.ListCatalogsResponse:
        by_name = {c.name: c for c in all_catalogs(self._db, current_tenant()) if not c.is_scratch}
        names, token = page_of(by_name, request)
        page, token = fit_page([catalog_to_proto(self._db, by_name[name]) for name in names], names, token)
        return pb.ListCatalogsResponse(catalogs=page, next_page_token=token)

    def UpdateCatalog(self, request: pb.UpdateCatalogRequest, context: Context) -> pb.Catalog:
        fields = updated_fields(request.catalog, request.update_mask, ("title", "description", "text"))
        changed = catalogs.update_catalog(self._db, current_tenant(), request.catalog.name, fields)
        return catalog_to_proto(self._db, changed)

    def DeleteCatalog(self, request: pb.DeleteCatalogRequest, context: Context) -> Empty:
        catalogs.delete_catalog(self._runtime, current_tenant(), request.name)
        return Empty()

    def CreateDesign(self, request: pb.CreateDesignRequest, context: Context) -> pb.Design:
        catalog = self._catalog(request.parent)
        return self._design(catalog, importing.create_design(self._runtime, catalog, entry_from_proto(request.design)))

    def GetDesign(self, request: pb.GetDesignRequest, context: Context) -> pb.Design:
        return self._design(*get_design(self._db, current_tenant(), request.name))

    def ListDesigns(self, request: pb.ListDesignsRequest, context: Context) -> pb.ListDesignsResponse:
        catalog = self._catalog(request.parent)
        lookups = {
            "id": designs.by_id(request.id),
            "source": designs.by_source(request.source),
            "title": designs.by_title(request.title),
        }
        lookup = lookups.get(request.WhichOneof("filter") or "", designs.BY_SOURCE)
        found, token = designs.list_designs(self._db, catalog, lookup, request)
        protos = designs_to_proto(self._db, self._runtime.image_urls, catalog, list(found.values()))
        page, token = fit_page(protos, list(found), token)
        return pb.ListDesignsResponse(designs=page, next_page_token=token)

    def UpdateDesign(self, request: pb.UpdateDesignRequest, context: Context) -> pb.Design:
        fields = updated_fields(request.design, request.update_mask, ("id", "title", "attributes"))
        name = request.design.name
        return self._design(*designs.edit_design(self._runtime, current_tenant(), name, lambda d: replace(d, **fields)))

    def DeleteDesign(self, request: pb.DeleteDesignRequest, context: Context) -> Empty:
        designs.delete_design(self._runtime, current_tenant(), request.name)
        return Empty()

    def DownloadDesign(
        self, request: pb.DownloadDesignRequest, context: Context
    ) -> Iterator[pb.DownloadDesignResponse]:
        catalog, design = get_design(self._db, current_tenant(), request.name)
        data = read_upload(self._runtime.objects, catalog.tenant, design.image.sha256)
        for start in range(0, len(data), PART_BYTES):
            yield pb.DownloadDesignResponse(data=data[start : start + PART_BYTES])

    def SetRegions(self, request: pb.SetRegionsRequest, context: Context) -> pb.Design:
        asked = Regions.from_proto(request.regions)
        return self._design(*regions.set_regions(self._runtime, current_tenant(), request.name, asked))

    def CreateMadeDesign(self, request: pb.CreateMadeDesignRequest, context: Context) -> pb.Design:
        return self._design(*made.create_made(self._runtime, current_caller(), request.design))

    def SaveDesign(self, request: pb.SaveDesignRequest, context: Context) -> pb.Design:
        saved = made.save_design(self._runtime, current_tenant(), request.name, request.catalog, request.title)
        return self._design(*saved)

    def ListAttributes(self, request: pb.ListAttributesRequest, context: Context) -> pb.ListAttributesResponse:
        return attributes.list_attributes(self._db, self._catalog(request.catalog))

    def ImportAttributes(self, request: pb.ImportAttributesRequest, context: Context) -> pb.ImportAttributesResponse:
        count, notes = attributes.import_attributes(self._runtime, self._catalog(request.catalog), request.sha256)
        return pb.ImportAttributesResponse(design_count=count, notes=notes)

    def UploadFiles(
        self, request_iterator: Iterator[pb.UploadFilesRequest], context: Context
    ) -> pb.UploadFilesResponse:
        messages = (((part.data, part.last) for part in request.parts) for request in request_iterator)
        return pb.UploadFilesResponse(sha256=uploads.store_uploads(self._runtime, current_tenant(), messages))

    def FindMissingUploads(
        self, request: pb.FindMissingUploadsRequest, context: Context
    ) -> pb.FindMissingUploadsResponse:
        check_count("The number of files", len(request.sha256), 2000)
        missing = uploads.missing_uploads(self._db, current_tenant(), request.sha256)
        return pb.FindMissingUploadsResponse(missing_sha256=missing)

    def CreateIngest(self, request: pb.CreateIngestRequest, context: Context) -> pb.Ingest:
        return ingests.create_ingest(
            self._db, current_tenant(), request.catalog, request.sync, request.request_id
        ).to_proto()

    def AddIngestFiles(self, request: pb.AddIngestFilesRequest, context: Context) -> pb.AddIngestFilesResponse:
        files = [ingests.ListedFile(file.source, file.size, file.sha256, file.problem) for file in request.files]
        return pb.AddIngestFilesResponse(
            missing_sha256=ingests.add_files(self._db, self._ingest(request.ingest), files)
        )

    def RunIngest(self, request: pb.RunIngestRequest, context: Context) -> Operation:
        ingest = self._ingest(request.name)
        ingests.run_ingest(self._runtime, ingest)
        return self._runtime.operations.get(ingest.tenant, ingest.uid)

    def ListIngestFiles(self, request: pb.ListIngestFilesRequest, context: Context) -> pb.ListIngestFilesResponse:
        ingest = self._ingest(request.ingest)
        outcomes, token = ingests.list_outcomes(self._db, ingest, request)
        files = (outcome_to_proto(ingest, outcome) for outcome in outcomes)
        return pb.ListIngestFilesResponse(files=files, next_page_token=token)

    def _catalog(self, name: str) -> Catalog:
        return get_catalog(self._db, current_tenant(), name)

    def _ingest(self, name: str) -> ingests.Ingest:
        return ingests.get_ingest(self._db, current_tenant(), id_in("ingest", name))

    def _design(self, catalog: Catalog, design: Design) -> pb.Design:
        return designs_to_proto(self._db, self._runtime.image_urls, catalog, [design])[0]

import subprocess
from pathlib import Path

STUDIO = Path(__file__).parents[2] / "services/studio"

CALLS = """async token => {
    const options = { baseUrl: location.origin, token: () => token, protocol: "grpc-web" };
    const api = moodloop.createMoodloop(options);
    const designs = await moodloop.listAll(
        page => api.catalogs.listDesigns({ ...page, parent: "catalogs/bottles", pageSize: 100 }),
        page => page.designs,
    );
    const reason = await api.catalogs.getCatalog({ name: "catalogs/none" }).catch(moodloop.reasonOf);
    return [designs.length, reason];
}"""


def test_the_client_pages_and_reads_reasons_over_grpc_web(stack, designer, visit):
    bundle = [STUDIO / "node_modules/.bin/esbuild", "@moodloop/client", "--bundle", "--global-name=moodloop"]
    script = subprocess.run(bundle, cwd=STUDIO, check=True, capture_output=True, text=True).stdout
    page = visit(stack.web, f"{script}; window.moodloop = moodloop").page
    with page.expect_response("**/ListDesigns") as response:
        assert page.evaluate(CALLS, designer.browser_token("kiosk").token) == [240, "CATALOG_NOT_FOUND"]
    assert response.value.headers["content-type"].startswith("application/grpc-web")

from moodloop.v1 import style_pb2
from tests.end_to_end.trespass.outcomes import harmless, missing

RED = {"palette": [{"color": "red"}]}


def belongings(owner, theirs):
    request = style_pb2.StartStyleRequest(styling={"content": {"design": theirs["design"]}, "look": RED})
    return {
        "made": owner.recolor(theirs["design"], "red").name,
        "styling": owner.call(owner.styles.StartStyle, request).name,
    }


def attempts(theirs, own_session):
    design, made, sha256 = theirs["design"], theirs["made"], theirs["sha256"]
    images = [{"design": design}, {"design": made}, {"sha256": sha256}]
    stylings = [{"styling": {"content": image, "look": RED}} for image in images]
    recipe = {"styling": {"content": {"sha256": sha256}}}
    return {
        **{name: missing(*stylings) for name in ("DraftStyle", "StartStyle", "StartFamily")},
        "RemakeStyle": missing({"design": made}),
        "WatchStyle": missing({"operation": theirs["styling"]}),
        "FindRegions": missing(*({"image": image} for image in images)),
        "DownloadDesign": missing({"name": design}, {"name": made}),
        "SetRegions": missing({"name": design}, {"name": made}),
        "CreateMadeDesign": missing({"design": {"image": {"sha256": sha256}, "recipe": recipe}}),
        "SaveDesign": missing({"name": made, "catalog": "catalogs/own"}),
        "FindMissingUploads": harmless(),
    }

from tests.end_to_end.trespass.outcomes import missing


def belongings(owner, theirs):
    return {"layout": owner.get_map("trained").layout}


def attempts(theirs, own_session):
    catalog = {"catalog": "catalogs/trained"}
    return {
        "GetMap": missing(catalog),
        "LayOutMap": missing(catalog),
        "GetMapRegion": missing(catalog | {"columns": 8, "rows": 8}),
        "LocateDesigns": missing({"catalog": theirs["catalog"], "designs": [theirs["design"]]}),
        "ShadeMap": missing(
            catalog | {"session": own_session}, {"catalog": "catalogs/own", "session": theirs["session"]}
        ),
    }

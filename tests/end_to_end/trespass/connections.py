from tests.end_to_end.trespass.outcomes import harmless, missing


def belongings(owner, theirs):
    first, second, third = (design.name for design in list(owner.list_designs("trained"))[:3])
    owner.pin(first, second, "secret title")
    owner.withhold(third)
    return {"pinned": first, "pinned too": second, "withheld": third}


def attempts(theirs, own_session):
    catalog, own = "catalogs/trained", "catalogs/own"
    first, second = theirs["pinned"], theirs["pinned too"]
    ends = {"first": first, "second": second}
    return {
        "SearchDesigns": missing(
            {"catalog": catalog, "colors": ["red"]},
            {"catalog": own, "design": first},
            {"catalog": own, "sha256": theirs["sha256"]},
        )
        + harmless({"catalog": own, "colors": ["red"]}),
        "FindPath": missing({"catalog": catalog}, {"first": first, "last": second}, {"catalog": own, "via": first}),
        "ExtendPath": missing({"designs": [first, second]}),
        "FanOut": missing({"first": first}),
        "Wander": missing({"catalog": catalog}, {"first": first}),
        "SetConnection": missing({"connection": ends}),
        "DeleteConnection": missing(ends),
        "ImportConnections": missing(*({"catalog": name, "sha256": theirs["sha256"]} for name in (catalog, own))),
        "SetWithheld": missing({"design": first, "withheld": True}, {"design": theirs["withheld"]}),
        **{
            name: missing({"catalog": catalog}) + harmless({"catalog": own})
            for name in ("ListNearDuplicates", "ListConnections", "ListWithheld")
        },
    }

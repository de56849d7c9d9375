"""Asks about demo bottles by the attributes that they were rendered from."""


def names(proposals):
    return [proposal.design for proposal in proposals]


def attribute(proposals, name):
    return [proposal.details.attributes[name] for proposal in proposals]


def fits(design, wanted):
    return all(design.attributes[name] == value for name, value in wanted.items())


def share(proposals, **wanted):
    return sum(fits(proposal.details, wanted) for proposal in proposals) / len(proposals)


def pick(client, **wanted):
    return next(design.name for design in client.list_designs("bottles") if fits(design, wanted))

"""Everything that one seat can get out of a campaign."""

import re

import msgspec

from fatelog.domain.core import FatelogError

from ..api import Campaign


def all_that_is_readable(campaign: Campaign) -> bytes:
    """As JSON, without the hashes, salts and times that differ between any two campaigns."""
    plugin = campaign._repository.plugin
    things = campaign._view().scope.things
    read: list[object] = [list(campaign.log()), campaign.panels(), campaign.owed(), campaign.commands()]
    read += [campaign.show(word) for word in ("table", *plugin.views, *plugin.ledgers)]
    read += [
        campaign.show(kind, thing.id) for kind in ("character", *plugin.named_views) for thing in things(kind)
    ]
    read += [campaign.panels(thing.id) for thing in things("character")]
    for verb in campaign._repository.grammar.verbs():
        read.append(campaign.complete(f"{verb} "))
        try:
            read.append(campaign.preview(f"{verb} zzz"))
        except FatelogError as error:
            read.append(str(error))
    data = msgspec.json.encode(read) + b"".join(campaign.export())
    return re.sub(rb"[0-9a-f]{32,64}|\d{4}-\d\d-\d\dT[\d:]+Z", b"", data)

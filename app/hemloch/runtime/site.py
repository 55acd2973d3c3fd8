"""The host's texts, kept in memory since every page shows some."""

from hemloch.model.site import Site


class SiteCache:
    """It is `stale` once another server has said that they changed."""

    def __init__(self) -> None:
        self.texts, self.stale = Site(), False

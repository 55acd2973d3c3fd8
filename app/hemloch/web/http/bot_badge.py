"""Draws a bot's mark as a badge, wherever a name is set apart by `<bdi>`.

It works on finished HTML, so that no template or translated sentence can forget it. Users' text is
escaped by then, so it has no `<bdi>`. The badge's text is still the whole mark.
"""

from typing import Final

from hemloch.formats.bot_mark import BOT_MARK

_PLAIN: Final = f"<bdi>{BOT_MARK}"
# Elements of its own, so that no page's rule for a `span` reaches into a name.
_BADGE: Final = "<bdi><bot-badge><bot-edge>(</bot-edge>BOT<bot-edge>)\xa0</bot-edge></bot-badge>"


def with_bot_badges(html: str) -> str:
    return html.replace(_PLAIN, _BADGE)

"""Reading a table's stream as a page does."""


def pushed(stream):
    """Each event's name and HTML. A table has the regions of earlier events too."""
    table, lines = {}, stream.raise_for_status().iter_lines()
    for line in lines:
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
            sent = "\n".join(it.removeprefix("data: ") for it in iter(lines.__next__, ""))
            if name == "table":
                table |= {it.split('"')[1]: it for it in sent.splitlines()}
                sent = "".join(table.values())
            yield name, sent


def next_html(events, wanted):
    return next(html for name, html in events if name == wanted)

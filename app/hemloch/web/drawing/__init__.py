"""The table as a list of pieces of HTML, each a macro of `templates/table` that is drawn once.

A table is drawn for every move and for every pick that could be made, and nearly all of it is as
it was. So the pieces are put in order here, where that costs a look-up each, and a page is sent
only those that it lacks.
"""

"""What a match's pages show, built for one viewer. Pure: no storage, clock or randomness."""

from app.services.table.board import BoardView, board_view
from app.services.table.narration import Line, narrate
from app.services.table.page import Draft, TableView, table_view
from app.services.table.viewer import Viewer

__all__ = [
    "BoardView",
    "Draft",
    "Line",
    "TableView",
    "Viewer",
    "board_view",
    "narrate",
    "table_view",
]

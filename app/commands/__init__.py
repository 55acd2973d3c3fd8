"""One module a subcommand.

Each has `register(subcommands)`, which adds a parser whose `run` default takes the parsed
arguments and returns the exit status. Every command loads all of these modules, so they import
the web and database libraries only inside `run`.
"""

import argparse
from typing import TypeAlias

Subcommands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

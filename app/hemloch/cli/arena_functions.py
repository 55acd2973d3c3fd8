"""Loads someone's function for `hemloch arena`. This only ever happens in a worker process."""

import os
import random
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from hemloch import Position
from hemloch.errors import Fatal
from hemloch.text import printable


class _Folder:
    """A player's own modules, import path and current folder, which hold only while it runs.

    So `old/bot.py` and `new/bot.py` each get the `helper.py` beside them.
    """

    def __init__(self, folder: Path) -> None:
        self._current = Path.cwd()
        self._nearby = [str(folder), str(self._current)]
        self._path = [*self._nearby, *sys.path]
        self._modules: dict[str, ModuleType] = {}

    @contextmanager
    def entered(self) -> Iterator[None]:
        shared_path, sys.path = sys.path, self._path
        sys.modules.update(self._modules)
        before = set(sys.modules)
        with chdir(self._current):
            try:
                yield
            finally:
                self._current, self._path = Path.cwd(), sys.path
                if imported := sys.modules.keys() - before:
                    added = set(sys.path) - set(shared_path)
                    own = {Path(it).resolve() for it in (*self._nearby, *added)}
                    self._modules |= {it: sys.modules[it] for it in imported if own & _found_in(it)}
                for name in self._modules:
                    sys.modules.pop(name, None)
                sys.path = shared_path


def _found_in(module: str) -> set[Path]:
    """The folders on the import path that the module, or its outermost package, came from."""
    spec = getattr(sys.modules.get(module.partition(".")[0]), "__spec__", None)
    if spec is None:
        return set()
    places = spec.submodule_search_locations or [spec.origin] * spec.has_location
    return {Path(it).parent.resolve() for it in places if it}


_folder = cache(_Folder)


@cache
def load_function(name: str) -> Callable[[Position], object]:
    source, _, attribute = name.rpartition(":")
    _prepare_worker()
    file = Path(source).resolve() if source.endswith(".py") else None
    if file and not file.is_file():
        raise Fatal(f"{printable(name)}: there is no file {printable(source)}")
    folder = _folder(file.parent if file else Path.cwd())
    seed_shared_generators(0)
    try:
        with folder.entered():
            module = _from_file(file) if file else import_module(source)
    except BaseException as error:
        raise Fatal(f"{printable(name)} cannot be imported:\n{own_traceback(error)}") from None
    function = getattr(module, attribute, None)
    if not callable(function):
        raise Fatal(f"{printable(source)} has no function {attribute}")

    def call(position: Position) -> object:
        with folder.entered():
            return function(position)

    return call


@cache
def _prepare_worker() -> None:
    # What a function prints must not mix with the report.
    os.dup2(sys.stderr.fileno(), 1)
    sys.stdout = sys.stderr
    # The worker still leaves Ctrl-C to its parent, but a program that it starts does not ignore it.
    signal.signal(signal.SIGINT, lambda *_: None)
    # Once a player has imported it, it is too late to seed the weights that it draws at once.
    with suppress(ImportError):
        import_module("numpy.random")


def seed_shared_generators(seed: int) -> list[str]:
    """Gives the names of the modules that it seeded."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)
        return ["random", "numpy.random"]
    return ["random"]


@cache
def _from_file(path: Path) -> ModuleType:
    """Under its own name unless that is taken, so that a process that it starts finds it too."""
    with suppress(ValueError):
        found = None if "." in path.stem else find_spec(path.stem)
        if found and found.origin == str(path):
            return import_module(path.stem)
    spec = spec_from_file_location(f"arena_player_{_from_file.cache_info().misses}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def own_traceback(error: BaseException) -> str:
    """Without the frames that only call or import the player's code."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        it
        for it in report.stack
        if Path(it.filename).parent != Path(__file__).parent and "importlib" not in it.filename
    ]
    return "".join(report.format()).rstrip()

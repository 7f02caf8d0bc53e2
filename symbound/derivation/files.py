"""Find results: in proof files, in folders, and among those that are bundled."""

from __future__ import annotations

import difflib
import os
import pkgutil
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from symbound.derivation.folders import holds_latex, proof_files_in
from symbound.derivation.places import PlacedError, blaming, short_path, short_place
from symbound.derivation.theorems import Theorem, collecting
from symbound.errors import InputError
from symbound.tex.sources import Place

_BUNDLE = "symbound.proofs"
_NO_RESULT = "holds no result: declare one with @symbound.theorem"
_running: set[Path] = set()


def bundled() -> dict[str, Theorem]:
    """By name, in the order of their papers."""
    return {each.name: each for name in _modules(_BUNDLE) for each in _bundled_in(name)}


def _modules(name: str) -> Iterator[str]:
    package = import_module(name)
    places = {stem: place for place, stem in enumerate(getattr(package, "CONTENTS", ()))}
    found = pkgutil.iter_modules(package.__path__)
    for each in sorted(found, key=lambda each: places.get(each.name, len(places))):
        yield from _modules(f"{name}.{each.name}") if each.ispkg else [f"{name}.{each.name}"]


def _library() -> dict[str, Theorem]:
    members = vars(import_module("symbound.library")).values()
    return {each.name: each for each in members if isinstance(each, Theorem)}


def theorems_in(targets: Iterable[object], asked_for: Collection[object] = ()) -> list[Theorem]:
    """The results that these files, folders, names and theorems stand for.

    Python beside LaTeX is run only in the folders that are `asked_for`, which may hold no result.
    """
    theorems: list[Theorem] = []
    loaded: dict[Path, list[Theorem]] = {}

    def load(path: Path) -> list[Theorem]:
        if (file := path.resolve()) not in loaded:
            loaded[file] = _load(file)
        return loaded[file]

    for target in targets:
        if isinstance(target, Theorem):
            theorems.append(target)
        elif not isinstance(target, str | os.PathLike):
            raise InputError(f"expected a path, a name or a theorem, not {type(target).__name__}")
        elif os.path.isdir(path := Path(target)):  # noqa: PTH112 - Path raises on a long name
            files = proof_files_in(path)
            if files and target not in asked_for and holds_latex(path):
                raise InputError(
                    f"the folder {path} holds LaTeX, so its Python is not run: "
                    f"name the proof files, such as {files[0]}"
                )
            found = [theorem for each in files for theorem in load(each)]
            if not found and target not in asked_for:
                raise InputError(f"the folder {path} {_NO_RESULT}")
            theorems += found
        elif not os.path.exists(path):  # noqa: PTH110
            theorems += _named(os.fspath(target))
        elif path.suffix != ".py":
            raise InputError(f"{path}: a proof file is a Python file, ending in .py")
        elif found := load(path):
            theorems += found
        else:
            raise InputError(f"{path}:1: this file {_NO_RESULT}")
    return list(dict.fromkeys(theorems))


def _named(name: str) -> list[Theorem]:
    known = {} if name.endswith(".py") else bundled() | _library()
    if found := [each for each in known.values() if f"{each.name}.".startswith(f"{name}.")]:
        return found
    close = difflib.get_close_matches(name, known, n=1)
    advice = f"; did you mean {close[0]}?" if close else ""
    raise InputError(f"{name}: no such file, folder or bundled result{advice}")


def _source(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {short_path(str(path))}: {error.strerror}") from None


def _bundled_in(name: str) -> list[Theorem]:
    with blaming(Place(str(_bundle_folder().joinpath(*name.split(".")[2:])) + ".py", 1)):
        members = vars(import_module(name)).values()
    return [
        each for each in members if isinstance(each, Theorem) and each._prove.__module__ == name
    ]


def _bundle_folder() -> Path:
    return Path(import_module(_BUNDLE).__path__[0]).resolve()


def _load(file: Path) -> list[Theorem]:
    if file.is_relative_to(_bundle_folder()) and file.stem.isidentifier():
        parts = file.relative_to(_bundle_folder()).with_suffix("").parts
        return _bundled_in(".".join((_BUNDLE, *parts)).removesuffix(".__init__"))
    if file in _running:
        raise InputError('the file checks itself: put that under if __name__ == "__main__"')
    source = _source(file)
    # Under its own name, a file such as copy.py would hide a module that others need.
    module = ModuleType(f"_proof_file_{len(_running)}")
    module.__file__ = str(file)
    with blaming(Place(str(file), 1)), _as_program(file, module), collecting() as declared:
        exec(compile(source, str(file), "exec", dont_inherit=True), vars(module))
    theorems = [each for each in declared if each._heading.place.file == str(file)]
    counts = Counter(each.name for each in theorems)
    if repeated := [each for each in theorems if counts[each.name] > 1]:
        last = repeated[-1]
        raise PlacedError(
            f"{short_place(last._heading.place)}: there is already a result called {last.name}"
        )
    return theorems


@contextmanager
def _as_program(file: Path, module: ModuleType) -> Iterator[None]:
    """The file may import its neighbours, which are read afresh each time, as it is."""
    path, before, wrote_bytecode = sys.path[:], set(sys.modules), sys.dont_write_bytecode
    sys.path.append(str(file.parent))
    sys.modules[module.__name__] = module
    sys.dont_write_bytecode = True
    _running.add(file)
    try:
        yield
    finally:
        _running.discard(file)
        sys.path[:], sys.dont_write_bytecode = path, wrote_bytecode
        sys.path_importer_cache.pop(str(file.parent), None)
        for name in set(sys.modules) - before:
            top = file.parent / name.partition(".")[0]
            home = Path(getattr(sys.modules[name], "__file__", None) or "")
            if top.name != "symbound" and (home == top.with_suffix(".py") or top in home.parents):
                del sys.modules[name]
        sys.modules.pop(module.__name__, None)

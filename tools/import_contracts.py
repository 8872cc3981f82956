"""The kinds of contract that import-linter lacks. pyproject.toml says which modules they hold for."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output

ROOT_PACKAGE = "blockdrop"
FEATURES = f"{ROOT_PACKAGE}.app.features"


class _ListOfBreaches(Contract):
    """A contract that is kept when `breaches` finds none."""

    def breaches(self, graph: ImportGraph) -> Iterator[str]:
        raise NotImplementedError

    def check(self, graph: ImportGraph, verbose: bool, **_: Any) -> ContractCheck:
        found = sorted(set(self.breaches(graph)))
        return ContractCheck(kept=not found, metadata={"breaches": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for breach in check.metadata["breaches"]:
            output.print_error(f"- {breach}", bold=False)
        output.new_line()


class StandardLibraryOnly(_ListOfBreaches):
    """`packages` import nothing from outside but the standard library, or only the `allowed` part of it.

    The stock `forbidden` contract can only list what is not allowed.
    """

    packages = fields.ListField(subfield=fields.StringField())
    allowed = fields.ListField(subfield=fields.StringField(), required=False)
    exempt = fields.ListField(subfield=fields.StringField(), required=False)

    def breaches(self, graph: ImportGraph) -> Iterator[str]:
        allowed = {ROOT_PACKAGE, *(cast(list[str] | None, self.allowed) or sys.stdlib_module_names)}
        exempt = set(cast(list[str] | None, self.exempt) or ())
        for package in cast(list[str], self.packages):
            if package not in graph.modules:
                yield f"{package} does not exist"
                continue
            for module in {package, *graph.find_descendants(package)} - exempt:
                for imported in graph.find_modules_directly_imported_by(module):
                    if imported.partition(".")[0] not in allowed:
                        yield f"{module} imports {imported}"


class FeatureBorders(_ListOfBreaches):
    """Of another feature, a feature imports only the `__init__.py`, which has its routes.

    The stock `independence` contract also follows imports through those routes, and so forbids them.
    """

    def breaches(self, graph: ImportGraph) -> Iterator[str]:
        modules = graph.find_descendants(FEATURES)
        for feature in graph.find_children(FEATURES):
            inside = graph.find_descendants(feature)
            for stranger in {FEATURES, *modules} - inside - {feature}:
                for imported in graph.find_modules_directly_imported_by(stranger) & inside:
                    yield f"{stranger} imports {imported}: give {feature} a route, and call that"


def _lines_of_top_imports(package: str) -> set[int]:
    """Its source is read and not imported, as a package that breaks a contract may not import."""
    root = find_spec(ROOT_PACKAGE)
    assert root and root.origin
    path = Path(root.origin).parents[1].joinpath(*package.split("."), "__init__.py")
    statements = ast.parse(path.read_text("utf-8")).body
    return {each.lineno for each in statements if isinstance(each, ast.Import | ast.ImportFrom)}


class NoCircles(_ListOfBreaches):
    """No module leads back to itself.

    The stock `acyclic_siblings` contract misses a circle through a package's own `__init__.py`.

    Screens lead to each other in circles, by way of routes. So what a feature's `__init__.py` imports in a
    function, or only for types, is left out. Every other late import counts.
    """

    def breaches(self, graph: ImportGraph) -> Iterator[str]:
        for feature in graph.find_children(FEATURES):
            at_the_top = _lines_of_top_imports(feature)
            for imported in list(graph.find_modules_directly_imported_by(feature)):
                details = graph.get_import_details(importer=feature, imported=imported)
                if not any(each["line_number"] in at_the_top for each in details):
                    graph.remove_import(importer=feature, imported=imported)
        for module in graph.modules:
            imports = graph.find_modules_directly_imported_by(module) - {module}
            ways_back = [way for each in sorted(imports) if (way := graph.find_shortest_chain(each, module))]
            if circle := min(ways_back, key=len, default=None):
                start = circle.index(min(circle))  # so that its members all report it alike
                yield " -> ".join(circle[start:] + circle[: start + 1])


class OnlyTheVersionFromTheTop(_ListOfBreaches):
    """The top package exports `Game`, so any other import from it would be a way around the layers."""

    def breaches(self, graph: ImportGraph) -> Iterator[str]:
        for module in graph.find_modules_that_directly_import(ROOT_PACKAGE):
            for each in graph.get_import_details(importer=module, imported=ROOT_PACKAGE):
                statement = each["line_contents"].partition("#")[0].strip()
                if statement != f"from {ROOT_PACKAGE} import __version__":
                    yield f"{module}, line {each['line_number']}: {statement}"

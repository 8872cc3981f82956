"""Compiles modules into a library: `library.zip` of bytecode, and `imports.json` saying what each imports."""

import ast
import dis
import importlib.util
import json
import marshal
import zipfile
from collections.abc import Iterator, Mapping
from types import CodeType
from typing import TypeGuard

# Flags 0b01 and no hash: a .pyc that is never compared with a source, and has no date in it.
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
IMPORT_NAME = dis.opmap["IMPORT_NAME"]


def write_library(files: Mapping[str, bytes], folder: str) -> None:
    """`files` maps paths such as "json/decoder.py" to source, or to bytecode for a .pyc."""
    imports = {}
    with zipfile.ZipFile(f"{folder}/library.zip", "w") as archive:
        for path, content in sorted(files.items()):
            code = load(path, content)
            compiled_path = path.removesuffix("c") + "c"
            archive.writestr(zipfile.ZipInfo(compiled_path), HEADER + marshal.dumps(code))
            package = path.rpartition("/")[0].replace("/", ".")
            imports[compiled_path] = sorted(set(imported_names(code, package)))
    with open(f"{folder}/imports.json", "w") as file:
        json.dump(imports, file)


def load(path: str, content: bytes) -> CodeType:
    if path.endswith(".py"):
        tree = ast.parse(content, path)
        if path.startswith("blockdrop/"):
            write_out_named_tuples(tree)
            make_typed_dicts_plain(tree)
            drop_variable_annotations(tree)
        drop_signature_annotations(tree)
        drop_columns(tree)
        return compile(tree, path, "exec", dont_inherit=True, optimize=2)  # No docstrings, no asserts.
    if not content.startswith(importlib.util.MAGIC_NUMBER):
        raise ValueError(f"{path} was compiled for another Python than the page's")
    code: CodeType = marshal.loads(content[len(HEADER) :])
    return code


def write_out_named_tuples(module: ast.Module) -> None:
    """The fields of each become the parameters of a `__new__`, and its base the one of named_tuples.py."""
    for node in module.body.copy():
        if is_class_of(node, "NamedTuple"):
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            names = [ast.unparse(field.target) for field in fields]
            defaults = [f"={ast.unparse(field.value)}" if field.value else "" for field in fields]
            parameters = ", ".join(map(str.__add__, names, defaults))
            base, *members = statements_at(
                node,
                "from _pyodide.named_tuples import NamedTuple as _NamedTuple\n"
                "__slots__ = ()\n"
                f"def __new__(_cls, {parameters}): return tuple.__new__(_cls, ({', '.join(names)},))",
            )
            module.body.insert(module.body.index(node), base)
            node.bases = [ast.copy_location(ast.Name("_NamedTuple", ast.Load()), node)]
            node.body = [*(each for each in node.body if each not in fields), *members]


def make_typed_dicts_plain(module: ast.Module) -> None:
    """Calling one only ever makes a dict, and making the class would import `ast`."""
    for index, node in enumerate(module.body):
        if is_class_of(node, "TypedDict"):
            (module.body[index],) = statements_at(node, f"{node.name} = dict")


def is_class_of(node: ast.stmt, base: str) -> TypeGuard[ast.ClassDef]:
    return isinstance(node, ast.ClassDef) and list(map(ast.unparse, node.bases)) == [base]


def statements_at(place: ast.stmt, source: str) -> list[ast.stmt]:
    """A traceback through them names the line of `place`."""
    parsed = ast.parse(source)
    for node in ast.walk(parsed):
        ast.copy_location(node, place)
    return parsed.body


def drop_signature_annotations(tree: ast.AST) -> None:
    """Each annotated function would carry a second one to evaluate them."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and not is_registered_by_type(node):
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None


def drop_variable_annotations(scope: ast.Module | ast.ClassDef) -> None:
    """A module or a class would carry a function to evaluate them. A decorator may read its class's."""
    for index, node in enumerate(scope.body):
        if isinstance(node, ast.AnnAssign):
            plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
            scope.body[index] = ast.copy_location(plain, node)
        elif isinstance(node, ast.ClassDef) and not node.decorator_list:
            drop_variable_annotations(node)


def drop_columns(tree: ast.AST) -> None:
    """A traceback keeps its line numbers. Columns only serve to underline source, which the page lacks."""
    for node in ast.walk(tree):
        if hasattr(node, "col_offset"):
            vars(node).update(col_offset=-1, end_col_offset=-1)


def is_registered_by_type(function: ast.FunctionDef) -> bool:
    """`functools.singledispatch` reads the annotations."""
    return any(
        isinstance(each, ast.Attribute) and each.attr == "register" for each in function.decorator_list
    )


def imported_names(code: CodeType, package: str) -> Iterator[str]:
    """Whatever an import statement at any depth may load. `from a import b` gives both a and a.b."""
    if IMPORT_NAME in code.co_code[::2]:
        operations = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
        for level, members, operation in zip(operations, operations[1:], operations[2:], strict=False):
            if operation.opcode == IMPORT_NAME:
                module = importlib.util.resolve_name("." * level.argval + operation.argval, package)
                yield module
                yield from (f"{module}.{member}" for member in members.argval or ())
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imported_names(constant, package)

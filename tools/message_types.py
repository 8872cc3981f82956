"""Writes web/js/messages.d.ts from Python's declaration of its messages, so that tsc checks the receivers."""

import ast

from tools.paths import ROOT, WEB
from tools.steps import BuildError, plain_errors

SOURCE = ROOT / "game/blockdrop/app/page/messages.py"
SHARED = ROOT / "game/blockdrop/play/mode.py"  # the names that a mode and the page both use
TARGET = WEB / "js/messages.d.ts"
COMMAND = "python -m tools.message_types"

HEADER = f"""\
// Generated from {SOURCE.relative_to(ROOT).as_posix()}. Edit that, and run `{COMMAND}`.
// biome-ignore-all format: generated
"""
# What each is once it has been through JSON. Python can't spell the type of a tree, so the page's is used.
PLAIN_TYPES = {
    "Any": "unknown",
    "Text": "string",
    "bool": "boolean",
    "float": "number",
    "int": "number",
    "str": "string",
}
PAGE_OWN_TYPES = {"Tree": 'import("./ui/patch.js").Tree'}


def current() -> str:
    aliases = [each for each in ast.parse(SHARED.read_text("utf-8")).body if isinstance(each, ast.AnnAssign)]
    return declarations("\n".join([*map(ast.unparse, aliases), SOURCE.read_text("utf-8")]))


def declarations(source: str) -> str:
    """TypeScript for each type alias and each class of a Python module."""
    types = dict(PLAIN_TYPES)
    blocks = []
    for statement in ast.parse(source).body:
        match statement:
            case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                blocks.append(f"export type {name} = {PAGE_OWN_TYPES.get(name) or type_of(value, types)};\n")
                types[name] = name
            case ast.ClassDef(name=name, body=body):
                members = [f"  {member};\n" for each in body if (member := member_of(each, types))]
                blocks.append(f"export interface {name} {{\n{''.join(members)}}}\n")
                types[name] = name
    return "\n".join([HEADER, *blocks])


def member_of(statement: ast.stmt, types: dict[str, str]) -> str | None:
    match statement:
        case ast.AnnAssign(ast.Name(name), annotation):
            return f"{name}: {type_of(annotation, types)}"
        case ast.FunctionDef(name=name, args=arguments):
            # As a property, because tsc checks the parameters of a method only loosely.
            return f"{name}: ({parameters_of(arguments, types)}) => void"
    return None


def parameters_of(arguments: ast.arguments, types: dict[str, str]) -> str:
    if arguments.vararg or arguments.kwonlyargs or arguments.kwarg:
        raise BuildError(f"a message takes a fixed list of arguments, not `{ast.unparse(arguments)}`")
    _self, *parameters = arguments.posonlyargs + arguments.args
    required = len(parameters) - len(arguments.defaults)
    return ", ".join(
        f"{each.arg}{'' if index < required else '?'}: {type_of(each.annotation, types)}"
        for index, each in enumerate(parameters)
    )


def type_of(annotation: ast.expr | None, types: dict[str, str]) -> str:
    match annotation:
        case ast.Name(name) if name in types:
            return types[name]
        case ast.Constant(None):
            return "null"
        case ast.Constant(str(text)):
            return f'"{text}"'
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{type_of(left, types)} | {type_of(right, types)}"
        case ast.Subscript(ast.Name("Literal" | "Mapping" | "Sequence" | "tuple" as generic), inner):
            parts = [type_of(each, types) for each in (inner.elts if type(inner) is ast.Tuple else [inner])]
            listed = ", ".join(parts)
            return {
                "Literal": " | ".join(parts),
                "Mapping": f"Record<{listed}>",
                "Sequence": f"Array<{listed}>",
                "tuple": f"[{listed}]",
            }[generic]
    spelling = ast.unparse(annotation) if annotation else "a parameter without a type"
    raise BuildError(f"tools/message_types.py has no TypeScript for {spelling}")


if __name__ == "__main__":
    with plain_errors():
        TARGET.write_bytes(current().encode())

"""A mypy plugin: a method that takes `**changes: FieldOf[T]` takes the fields of T, each optional and of its own type.

mypy does this for `dataclasses.replace` alone, and most of the core's values are pydantic models.
"""

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import Plugin
from mypy.types import Instance, TypeAliasType, TypeVarType, get_proper_type


class FieldsPlugin(Plugin):
    def get_method_signature_hook(self, fullname):
        return with_fields if fullname.startswith("controller.") else None


def with_fields(context):
    signature = context.default_signature
    last = signature.arg_types[-1] if signature.is_kw_arg else None
    if not (isinstance(last, TypeAliasType) and last.alias.fullname == "controller.core.model.FieldOf"):
        return signature
    owner = get_proper_type(last.args[0])
    owner = owner.upper_bound if isinstance(owner, TypeVarType) else owner
    assert isinstance(owner, Instance), owner
    fields = {
        name: expand_type_by_instance(symbol.node.type, map_instance_to_supertype(owner, base))
        for base in reversed(owner.type.mro)
        for name, symbol in base.names.items()
        if base.fullname.startswith("controller.") and is_field(symbol.node)
    }
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *fields],
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
    )


def is_field(node):
    return isinstance(node, Var) and node.type and not (node.is_classvar or node.name.startswith(("_", "model_")))


def plugin(version):
    return FieldsPlugin

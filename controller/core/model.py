"""The base of every value that the scorekeeper takes or keeps, and the small types that they share."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypeAliasType

Side = Literal["home", "away"]
Jersey = Annotated[int, Field(ge=0, le=999)]
PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"  # text ends up in terminals and spreadsheet cells
SIDES: tuple[Side, Side] = ("home", "away")

T = TypeVar("T")
FieldOf = TypeAliasType("FieldOf", Any, type_params=(T,))
"""As the type of `**changes`: the fields of T, by name. `tests/mypy_fields.py` has mypy check each name and type."""


@dataclass(frozen=True, slots=True)
class Value:
    """The base of a value that is never saved or sent."""

    def but(self, **changes: FieldOf[Self]) -> Self:
        return replace(self, **changes)


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: FieldOf[Self]) -> Self:
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {unknown.pop()}")
        return self.model_copy(update=changes)


class Pair(Model, Generic[T]):
    """One value for each team."""

    home: T
    away: T

    def __getitem__(self, side: Side) -> T:
        return self.home if side == "home" else self.away

    def put(self, side: Side, value: T) -> Self:
        return self.model_copy(update={side: value})


def other(side: Side) -> Side:
    return "away" if side == "home" else "home"

"""The bundled penguins and house sales, as Tables."""

from fogwalk.data import bundled
from fogwalk.data.tables.table import Kind, Table
from fogwalk.models.arrays import Array


def penguins_table() -> Table:
    return _table("Penguins", vars(bundled.penguins()), units={})


def house_sales_table() -> Table:
    return _table("House sales", vars(bundled.house_sales()), units={"price": "$"})


def _table(name: str, columns: dict[str, Array], units: dict[str, str]) -> Table:
    kinds: dict[str, Kind] = {
        column: "number" if values.dtype.kind == "f" else "date" if column == "date" else "text"
        for column, values in columns.items()
    }
    return Table(dict(columns), kinds, name, units)

"""Reads the tables that people bring: CSV, TSV, pasted text and xlsx.

Importing this needs no library but numpy. Those for encodings and workbooks are imported when a file needs them.
"""

from fogwalk.data.tables.errors import Ambiguous, TableError
from fogwalk.data.tables.reader import read_pasted, read_pasted_in_steps, read_table, read_table_in_steps
from fogwalk.data.tables.table import Table

__all__ = [
    "Ambiguous",
    "Table",
    "TableError",
    "read_pasted",
    "read_pasted_in_steps",
    "read_table",
    "read_table_in_steps",
]

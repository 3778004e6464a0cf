"""Seeded generators, bundled sets, the reader of users' tables, splits and scaling."""

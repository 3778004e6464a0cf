"""Fetches the pinned Python runtime and cuts it down to the packs that the page loads."""

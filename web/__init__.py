"""Phones, the table page and the JSON API."""

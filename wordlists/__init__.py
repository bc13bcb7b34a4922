"""The bundled word lists, as package data. See README.md beside this file."""

"""Sphinx's settings, for `make docs`. The reference comes from the docstrings."""

from sphinx.application import Sphinx

import wordsworth

project, release = "wordsworth", wordsworth.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme, html_show_copyright = "furo", False
myst_heading_anchors = 3
default_role = "py:obj"
autodoc_member_order = "bysource"
napoleon_use_ivar = True
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 80


def skip_bare_fields(
    app: Sphinx, what: str, name: str, member: object, skip: bool, options: object
) -> bool:
    """A named tuple's fields are explained with their class."""
    return skip or str(member.__doc__).startswith("Alias for field number")


def setup(app: Sphinx) -> None:
    app.connect("autodoc-skip-member", skip_bare_fields)

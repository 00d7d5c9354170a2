"""Renders a template in a worker, which has no Flask application and so cannot make links."""

from jinja2 import Environment, FileSystemLoader

from webapp.formats.assets import ASSETS

_TEMPLATES = Environment(loader=FileSystemLoader(ASSETS / "templates"), autoescape=True)


def render_without_links(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(name).render(values)

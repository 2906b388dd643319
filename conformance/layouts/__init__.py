"""Every layout of the suite."""

from layout import Layout

from layouts import crowded, everyday, frontmatter, inherited, mixtures, places, plugins, switches, unseen


def all_layouts() -> list[Layout]:
    modules = (frontmatter, places, switches, plugins, crowded, mixtures, everyday, inherited, unseen)
    return [layout for module in modules for layout in module.layouts()]

from importlib import import_module

import grimp

from tutor.app.destinations import _SCREENS


def test_no_modules_import_each_other_in_a_circle_even_inside_functions():
    graph = grimp.build_graph("tutor")
    assert [
        (module, imported)
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
        if graph.chain_exists(imported, module)
    ] == []


def test_every_named_screen_exists():
    assert all(
        hasattr(import_module(f"tutor.app.{module}"), name)
        for module, name in (s.split(".") for s in _SCREENS.values())
    )

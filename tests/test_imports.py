"""How the modules depend on each other. `lint-imports` checks the layers."""

from graphlib import TopologicalSorter

import grimp

# These still name each other's types in annotations.
_WITH_CIRCLES = ("efsdesk.board.shapes", "efsdesk.engine.")


def test_no_module_imports_itself_through_others():
    """Imports inside functions and under TYPE_CHECKING count too. A `CycleError` names the circle."""
    graph = grimp.build_graph("efsdesk", cache_dir=None)
    modules = {module for module in graph.modules if not module.startswith(_WITH_CIRCLES)}
    imports = {module: graph.find_modules_directly_imported_by(module) & modules for module in modules}
    assert set(TopologicalSorter(imports).static_order()) == modules

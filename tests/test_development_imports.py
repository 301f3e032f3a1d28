"""Tests may import the benchmarks, and both may import the fake Discord. Nothing imports the other way."""

import grimp
import pytest

PRODUCT = ("bot", "cogs", "games", "images")


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph(
        "benchmarks", "fake_discord", *PRODUCT, include_external_packages=True, cache_dir=None
    )


@pytest.mark.parametrize(
    ("package", "importers"), [("tests", set()), ("benchmarks", set()), ("fake_discord", {"benchmarks"})]
)
def test_development_code_is_imported_only_from_above(graph, package, importers):
    imports = graph.find_matching_direct_imports(f"** -> {package}")
    imports += graph.find_matching_direct_imports(f"** -> {package}.**")
    assert {found["importer"].partition(".")[0] for found in imports} - {package} == importers

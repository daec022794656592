"""A contract for `lint-imports`: no package reaches into another's private modules."""

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class PrivateModules(Contract):
    def check(self, graph: ImportGraph, verbose: bool, **more: object) -> ContractCheck:
        found = [
            f"{importer} -> {module}"
            for module in graph.modules
            if module.startswith("tabletop_rules.") and "._" in module
            for importer in graph.find_modules_that_directly_import(module)
            if not _may_import(importer, module)
        ]
        return ContractCheck(kept=not found, metadata={"found": sorted(found)})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["found"]:
            output.print_error(line)


def _may_import(importer: str, module: str) -> bool:
    package, _, private = module.partition("._")
    return private == "internal" or f"{importer}.".startswith(f"{package}.")

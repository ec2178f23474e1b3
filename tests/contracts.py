"""A contract for `lint-imports` that holds for any feature, so that a new one needs no entry of its own."""

from importlinter import Contract, ContractCheck, output


class FeaturesMeetAtInit(Contract):
    def check(self, graph, verbose):
        found = [
            f"{importer} -> {inner}"
            for feature in graph.find_children("cogs")
            for inner in graph.find_descendants(feature)
            for importer in graph.find_modules_that_directly_import(inner)
            if not f"{importer}.".startswith(f"{feature}.")
        ]
        return ContractCheck(kept=not found, metadata={"imports": sorted(found)})

    def render_broken_contract(self, check):
        for line in check.metadata["imports"]:
            output.print_error(line)

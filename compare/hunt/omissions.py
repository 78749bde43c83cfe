"""What a hunt left out. A verdict that did not say so would claim too much."""

from dataclasses import dataclass, field

from compare.hunt.findings import Plan, Validation


@dataclass
class Omissions:
    unsaid: dict[str, str] = field(default_factory=dict)
    """Kinds with a case that the solver's connection cannot express, and what that case has."""
    too_large: list[str] = field(default_factory=list)

    def enter(self, validation: Validation, plan: Plan, refused: list[str]) -> None:
        """`refused` are the kinds whose last case the plan would not allow."""
        reasons = dict.fromkeys(refused, "no solution" if plan.solvable_only else "givens clash")
        reasons |= dict.fromkeys(self.too_large, "the size before was slow")
        reasons |= self.unsaid | dict.fromkeys(plan.skipped, "skipped")
        tried = validation.tried
        validation.left_out = {kind: why for kind, why in reasons.items() if not tried[kind]}
        said = validation.omissions
        if plan.solvable_only:
            said.append("puzzles with no solution")
        elif plan.valid_only:
            said.append("puzzles whose givens clash")
        said += [f'the kind "{kind}"' for kind in plan.skipped]
        said += [f'{"more of " * bool(tried[it])}"{it}" and larger' for it in self.too_large[:1]]
        lacks = dict.fromkeys(self.unsaid.values())
        said += [f"cases with {lack}, which it cannot be given" for lack in lacks]

    def enter_extras(self, validation: Validation, plan: Plan, too_hard: list[str]) -> None:
        """No solver is asked to be quick enough for them, so the verdict need not name them."""
        reasons = dict.fromkeys(too_hard, "for quicker solvers") | dict.fromkeys(
            plan.skipped, "skipped"
        )
        tried = validation.tried
        validation.left_out |= {kind: why for kind, why in reasons.items() if not tried[kind]}

"""A proof as a step. A long one is only summed up, and opens into sub-steps that are each short."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from knobel.messages import N_
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.catalogue import length_surcharge, rating_of
from knobel.sudoku.logic.evidence import Evidence, Part
from knobel.sudoku.logic.proofs.decoding import (
    Branch,
    Cause,
    Claim,
    Family,
    Form,
    Proof,
    decode_proof,
)
from knobel.sudoku.logic.proofs.wording import (
    Narrator,
    assumption_part,
    case_division,
    node_of,
    supposition,
)
from knobel.sudoku.logic.step import Sentence, Step, sentence_of
from knobel.sudoku.position import Candidate

# A step or sub-step tells at most so many deductions.
_MAX_TOLD = 10
_MAX_TOLD_IN_A_PASSAGE = 6


def technique_of(family: Family, *, starts_in_unit: bool = False) -> tuple[str, str | None]:
    """The technique's id, and its form in the catalogue."""
    if family < Family.DYNAMIC:
        return "unit-forcing-chain" if starts_in_unit else "cell-forcing-chain", None
    if family < Family.INNER_STATIC:
        return "dynamic-forcing-chain" + ("-plus" if family == Family.PLUS else ""), None
    forms = {Family.INNER_STATIC: None, Family.INNER_MULTIPLE: "multiple"}
    return "nested-forcing-chain", forms.get(family, "dynamic")


def chain_rating(family: Family, complexity: int) -> float:
    return round(rating_of(*technique_of(family)) + length_surcharge(complexity - 2), 1)


@dataclass(frozen=True, slots=True)
class Outline:
    """An encoded proof in its position, whose `candidates` are a mask for each cell.

    An inner proof has the `assumptions` that it stands under, and needs what they have `ruled_out`.
    A `case` narrows the outline to one branch.
    """

    puzzle: Grid
    candidates: tuple[int, ...]
    encoded: bytes
    assumptions: tuple[Claim, ...] = ()
    ruled_out: frozenset[Candidate] = frozenset()
    case: int | None = None

    @property
    def proof(self) -> Proof:
        return decode_proof(self.puzzle.shape, self.encoded)

    def step(self) -> Step:
        proof = self.proof
        reasons, evidence, is_folded = self._telling(proof, proof.branches)
        if proof.form != Form.CONTRADICTION:
            reasons.insert(0, case_division(proof))
        if proof.group and proof.group.unit is not None:
            evidence = evidence._replace(units=(proof.group.unit,))
        step = self._blank(proof, evidence, reasons)
        step = replace(step, outline=self, is_folded=is_folded)
        target = proof.target
        if self.assumptions:
            return _as_inner_chain(step, target)
        if target.is_true:
            return replace(step, placements=(target.candidate,))
        return replace(step, removals=(target.candidate,))

    def substeps(self) -> tuple[Step, ...]:
        proof = self.proof
        if self.case is None and len(proof.branches) > 1:
            return tuple(self._case(proof, number) for number in range(len(proof.branches)))
        return tuple(self._passages(proof, proof.branches[self.case or 0]))

    def _case(self, proof: Proof, number: int) -> Step:
        branch = proof.branches[number]
        reasons, evidence, is_folded = self._telling(proof, [branch])
        cell, value, is_true = branch[0].claim
        title = N_("Case: {cell} is {symbol}") if is_true else N_("Case: {cell} is not {symbol}")
        evidence = _concluding(evidence, proof.target)
        step = self._blank(proof, evidence, reasons, sentence_of(title, cell=cell, symbol=value))
        return replace(step, outline=replace(self, case=number), is_folded=is_folded)

    def _telling(
        self, proof: Proof, branches: Sequence[Branch]
    ) -> tuple[list[Sentence], Evidence, bool]:
        """All that the branches say if that is little, and else a summary, and which it is."""
        causes = [line.cause for branch in branches for line in branch]
        if Cause.INNER_CHAIN in causes or len(causes) - causes.count(Cause.EXCLUDED) > _MAX_TOLD:
            starts = [branch[0].claim for branch in branches]
            marks = [assumption_part(it) for it in (*self.assumptions, *starts)]
            marks += [Part("then-false", node_of(it)) for it in sorted(self.ruled_out)]
            return _summary(proof, branches), Evidence(parts=tuple(marks)), True
        narrator = self._narrator(proof)
        for branch in branches:
            narrator.tell(branch, range(len(branch)))
        return narrator.reasons, narrator.evidence, False

    def _passages(self, proof: Proof, branch: Branch) -> Iterator[Step]:
        for number, lines in enumerate(_split(branch)):
            if branch[lines[0]].cause == Cause.INNER_CHAIN:
                yield self._inner(branch, lines[0]).step()
                continue
            narrator = self._narrator(proof)
            narrator.tell(branch, lines)
            title = N_("What follows from that") if number else N_("The assumption")
            yield self._blank(proof, narrator.evidence, narrator.reasons, sentence_of(title))

    def _inner(self, branch: Branch, number: int) -> "Outline":
        line = branch[number]
        ruled_out = self.ruled_out.union(branch[it].claim.candidate for it in line.parents)
        assumptions = (*self.assumptions, branch[0].claim)
        return Outline(self.puzzle, self.candidates, line.inner, assumptions, ruled_out)

    def _narrator(self, proof: Proof) -> Narrator:
        return Narrator(self.puzzle.shape, self.candidates, proof, self.assumptions, self.ruled_out)

    def _blank(
        self,
        proof: Proof,
        evidence: Evidence,
        reasons: Sequence[Sentence],
        title: Sentence | None = None,
    ) -> Step:
        """A step that changes nothing."""
        in_unit = proof.group is not None and proof.group.unit is not None
        technique, _form = technique_of(proof.family, starts_in_unit=in_unit)
        rating = chain_rating(proof.family, proof.complexity)
        return Step(technique, rating, (), (), evidence, tuple(reasons), self.puzzle, title=title)


def _summary(proof: Proof, branches: Sequence[Branch]) -> list[Sentence]:
    cell, value, is_true = proof.target
    if len(branches) > 1:
        message = N_("Every case rules out {symbol} in {cell}, as the sub-steps show.")
        if is_true:
            message = N_("Every case puts {symbol} in {cell}, as the sub-steps show.")
        return [sentence_of(message, symbol=value, cell=cell)]
    message = N_("That rules out {symbol} in {cell}, as the sub-steps show.")
    if proof.form == Form.CONTRADICTION:
        message = N_("That leads to a contradiction, as the sub-steps show.")
    elif is_true:
        message = N_("That puts {symbol} in {cell}, as the sub-steps show.")
    return [supposition(branches[0][0].claim), sentence_of(message, symbol=value, cell=cell)]


def _concluding(evidence: Evidence, target: Claim) -> Evidence:
    role = Part("then-true" if target.is_true else "then-removed", node_of(target.candidate))
    return evidence._replace(parts=(*evidence.parts, role))


def _as_inner_chain(step: Step, target: Claim) -> Step:
    fields = {"cell": target.cell, "symbol": target.value}
    ending = N_("So, under the earlier assumption, {cell} is not {symbol}.")
    return replace(
        step,
        title=sentence_of(N_("Inner chain: {cell} is not {symbol}"), **fields),
        reasons=(*step.reasons, sentence_of(ending, **fields)),
        evidence=_concluding(step.evidence, target),
    )


def _split(branch: Branch) -> Iterator[list[int]]:
    """The deductions that have words, in passages. An inner chain is a passage of its own."""
    last = len(branch) - 1
    told = [at for at, line in enumerate(branch) if line.cause != Cause.EXCLUDED or at == last]
    for is_inner, run in groupby(told, lambda at: branch[at].cause == Cause.INNER_CHAIN):
        # The removals of one pattern stay together.
        items = [list(lines) for _key, lines in groupby(run, lambda at: branch[at].groups or at)]
        count = len(items) if is_inner else -(-len(items) // _MAX_TOLD_IN_A_PASSAGE)
        for part in range(count):
            passage = items[len(items) * part // count : len(items) * (part + 1) // count]
            yield [at for lines in passage for at in lines]

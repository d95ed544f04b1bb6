"""Cases from a file or folder, in any of the formats of docs/case-files.md."""

from golfbench.problem.casefiles.casefile import CaseFile
from golfbench.problem.casefiles.read import SUFFIXES, case_sets, read_cases

__all__ = ["SUFFIXES", "CaseFile", "case_sets", "read_cases"]

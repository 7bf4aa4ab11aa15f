"""Standard terms beside their plain words."""

from tutor.course.content import Course
from tutor.explain.figures import Span, Step, Working


def glossary(course: Course) -> Working:
    """An author's own terms are added to the bundled ones."""
    courses = [Course.bundled(), course] if course.name else [course]
    terms = {term.name: term.pages[0] for one in courses for term in one.of_kind("term")}
    steps = [
        Step(name, [Span(f"{term.plain}. " if term.plain else "", "term"), Span(" ".join(term.meaning.split()))])
        for name, term in sorted(terms.items(), key=lambda item: item[0].casefold())
    ]
    return Working("Terms, in plain words", steps)

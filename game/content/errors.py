"""The one exception for input that the game cannot use."""


class BadInput(Exception):
    """Input that the game cannot use. Each problem is a plain sentence that says where it is and how to mend it."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)

    @property
    def first_problem_alone(self) -> str:
        """The first problem without the name of its file, for input that came from no file."""
        _, _, problem = self.problems[0].partition(": ")
        return problem

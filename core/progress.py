"""How long work tells a front end what it is doing."""


class Progress:
    """Hears about a run, from any thread. This base class ignores it all; front ends override what they show."""

    def entered(self, node: str) -> None:
        """A node of the workflow is about to run."""

    def left(self, node: str) -> None:
        """A node has returned. Its checkpoint is not saved yet."""

    def step(self, text: str) -> None:
        """A piece of work has begun or ended."""

    def prose(self, text: str) -> None:
        """More prose has arrived. It is a preview, which the stored scene may differ from."""

    def notice(self, text: str) -> None:
        """Something happened that the author should know of."""

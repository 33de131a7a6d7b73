"""The gender that a title, a given name or a noun implies."""

from typing import Literal

Gender = Literal["male", "female"]

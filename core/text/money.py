"""Write an amount of money. It has no sign for its currency, since an author may give prices in any."""


def money(amount: float) -> str:
    """Return the amount to the cent, or to four places if it would otherwise look like nothing."""
    return f"{amount:.4f}" if 0 < amount < 0.01 else f"{amount:,.2f}"

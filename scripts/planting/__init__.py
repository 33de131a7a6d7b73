"""Plants continuity errors and innocent look-alikes in real novels, and scores what `saga check` makes of them."""

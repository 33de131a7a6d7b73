"""The web workspace: routes that call the same operations as the command line, and the page that uses them."""

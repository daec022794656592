"""`python -m tabletop_rules` is the `tabletop-rules` command."""

from .cli import main

if __name__ == "__main__":
    main(prog_name="tabletop-rules")

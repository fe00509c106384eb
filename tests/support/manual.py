"""The manual's pages, and the code in them."""

import re

from wits.host import bundle

PAGES = [bundle.ROOT / "README.md", *sorted((bundle.ROOT / "docs").glob("*.md"))]


def samples(language):
    """Each block of code in that language, by its page and its number there."""
    return {
        f"{page.stem}_{number}": code
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
    }

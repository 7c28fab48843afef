"""Write docs/rules.md from assets/rules.toml: python -m tools.write_rules"""

from game.content import paths
from game.explain.rulebook import as_markdown

if __name__ == "__main__":
    (paths.BUNDLED / "docs" / "rules.md").write_text(as_markdown(), encoding="utf-8", newline="\n")
